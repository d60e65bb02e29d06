import { z } from "zod";
import { cleanProse } from "../../lib/answers/clean.js";
import { outlineByHeadings } from "../../lib/answers/quoting/headings.js";
import { type Outline, outlineSchema } from "../../lib/contract/requests.js";
import type { Source } from "../../lib/contract/research.js";
import { EMPTY_MEMORY } from "../../lib/conversation/memory.js";
import type { OpenTurn } from "../../lib/conversation/messages.js";
import { asSearch, type Plan } from "../../lib/conversation/plan.js";
import type { Model } from "../../lib/providers/model/model.js";
import { mainSectionsOf, type PlacedPassage } from "../../lib/retrieval/sections.js";
import { placedPassages } from "../../lib/store/browsing.js";
import {
  approveOutline,
  loadOutline,
  proposeOutline,
  type StoredOutline,
} from "../../lib/store/turns/outline.js";
import { addQueries, addWarnings, reportOnce } from "../../lib/store/turns/progress.js";
import type { Dependencies } from "../dependencies.js";
import { planQuestion } from "../researcher/plan.js";
import type { SearchOutcome } from "../researcher/search.js";
import { findSources, waitForDocuments } from "../researcher/sources.js";
import { documentsInScope } from "../researcher/steps/whole-documents.js";
import { fitPassages } from "../steps/given-passages.js";
import { turnModel } from "../steps/paid-calls.js";
import { askModel, cutToShare, isModelFault, takeFitting } from "../steps/prompting.js";
import { beginStep, type TurnStep } from "../steps/turn-step.js";

export interface SectionTask {
  turn: OpenTurn;
  /** From 1. */
  number: number;
  title: string;
}

export interface OutlineActivities {
  planOutline(task: {
    turn: OpenTurn;
    plan: Plan;
    searches: SearchOutcome[];
  }): Promise<StoredOutline & { outline: Outline }>;
  /** Returns the outline as the user approved it, and begins the research. */
  beginSections(task: { turn: OpenTurn }): Promise<Outline>;
  planSection(task: SectionTask): Promise<Plan>;
  reportSection(task: SectionTask & { state: "done" | "failed" }): Promise<void>;
}

const MOST_PLANNED_SECTIONS = 6;
const LONGEST_TITLE = 100;
const PARTIAL_OUTLINE =
  "The outline has only some of the documents' sections. Give your own outline for others.";

const INSTRUCTIONS = `You plan a research report that answers the question. The passages and headings show what the sources hold.
- sections: three to ${MOST_PLANNED_SECTIONS} that do not overlap, in the order in which a reader needs them, in the question's language. No introduction, summary or conclusion: those are written later.
- title: a few words that state no finding.
- question: one question that stands alone, naming its subject and period. A colleague who sees nothing else will research it.`;

export function outlineActivities(dependencies: Dependencies): OutlineActivities {
  const { database } = dependencies;
  return {
    async planOutline({ turn, plan, searches }) {
      const step = await beginStep(database, turn);
      const { outline: given, needsApproval } = await loadOutline(database, turn.id);
      const outline = given ?? (await draftOutline(dependencies, step, plan, searches));
      await step.write((sql) => proposeOutline(sql, turn.id, outline));
      return { outline, needsApproval };
    },

    async beginSections({ turn }) {
      const { write } = await beginStep(database, turn);
      return write(async (sql) => {
        // The signal may have come from Temporal's own tools, and not through the API.
        await approveOutline(sql, turn.id);
        const outline = (await loadOutline(sql, turn.id)).outline ?? [];
        await reportOnce(sql, turn.id, {
          status: "researching",
          message: "Researching the sections",
          outline,
        });
        return outline;
      });
    },

    async planSection({ turn, number, title }) {
      const { signal, write } = await beginStep(database, turn);
      const request = { question: turn.question, memory: EMPTY_MEMORY, today: turn.askedOn, signal };
      const planned = await planQuestion(turnModel(dependencies, turn.id), request);
      const plan = planned.kind ? asSearch(turn.question, planned.language) : planned;
      await write(async (sql) => {
        await addQueries(sql, turn.id, plan.queries);
        await reportOnce(sql, turn.id, {
          message: `Researching “${title}”`,
          section: { number, state: "begun" },
        });
      });
      return plan;
    },

    async reportSection({ turn, number, title, state }) {
      const { write } = await beginStep(database, turn);
      const message = state === "done" ? `Finished “${title}”` : `Could not finish “${title}”`;
      await write((sql) => reportOnce(sql, turn.id, { message, section: { number, state } }));
    },
  };
}

async function draftOutline(
  dependencies: Dependencies,
  step: TurnStep,
  plan: Plan,
  searches: SearchOutcome[],
): Promise<Outline> {
  await waitForDocuments(dependencies, step);
  const { database } = dependencies;
  const { standalone: question, language, queries } = plan;
  const documents: PlacedPassage[][] = [];
  for (const { id } of await documentsInScope(database, step.turn))
    documents.push(await placedPassages(database, id));
  const { sources } = await findSources(dependencies, step, { plan, queries, searches, round: 1 });
  const model = turnModel(dependencies, step.turn.id);
  const headings = [
    ...new Set(documents.flatMap(mainSectionsOf).flatMap(({ title }) => title.slice(0, LONGEST_TITLE) || [])),
  ];
  const planned = model && (await outlineByModel(model, step, { question, headings, sources }));
  if (planned) return planned;

  const { outline, isPartial } = outlineByHeadings({ question, language }, documents, sources);
  if (isPartial) await step.write((sql) => addWarnings(sql, step.turn.id, [PARTIAL_OUTLINE]));
  return outline;
}

/** Null if the model gives none that can be used. */
async function outlineByModel(
  model: Model,
  { signal, turn }: TurnStep,
  { question, headings, sources }: { question: string; headings: string[]; sources: Source[] },
): Promise<Outline | null> {
  try {
    const { sections } = await askModel(model, {
      name: "outline",
      role: "researcher",
      instructions: INSTRUCTIONS,
      input: (room) => ({
        today: turn.askedOn,
        headings: takeFitting(headings, Math.min(room * 0.2, 1_000)),
        passages: fitPassages(sources, room * 0.5),
        question: cutToShare(question, room, 0.2),
      }),
      schema: z.object({ sections: z.array(z.object({ title: z.string(), question: z.string() })) }),
      maxOutputTokens: 1_000,
      signal,
    });
    const cleaned = sections.map(({ title, question }) => ({
      title: cleanProse(title).slice(0, LONGEST_TITLE),
      question,
    }));
    return outlineSchema.safeParse(cleaned.slice(0, MOST_PLANNED_SECTIONS)).data ?? null;
  } catch (error) {
    if (isModelFault(error)) return null;
    throw error;
  }
}

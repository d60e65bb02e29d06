import { phrasebook } from "../../lib/answers/phrases/phrasebook.js";
import type { SpokenLine } from "../../lib/answers/written-draft.js";
import { linesOf, type WrittenDraft } from "../../lib/answers/written-draft.js";
import type { Source } from "../../lib/contract/research.js";
import type { Memory } from "../../lib/conversation/memory.js";
import type { CheckedRound, OpenTurn } from "../../lib/conversation/messages.js";
import { asSearch, type Plan } from "../../lib/conversation/plan.js";
import type { ResearchStep, TakenStep } from "../../lib/conversation/steps.js";
import { intentOf } from "../../lib/retrieval/intent.js";
import { addWarnings } from "../../lib/store/turns/progress.js";
import { loadRound } from "../../lib/store/turns/rounds.js";
import { LateWriteError } from "../../lib/store/turns/writer.js";
import { detectLanguage } from "../../lib/text/language.js";
import { describePlace } from "../../lib/text/place.js";
import type { Dependencies } from "../dependencies.js";
import { turnModel } from "../steps/paid-calls.js";
import { beginStep, type TurnStep } from "../steps/turn-step.js";
import { LiveDraft } from "./live-draft.js";
import { lookByModel } from "./look.js";
import { quoteAnswer } from "./quoting/answer.js";
import { allFailed, type SearchOutcome } from "./search.js";
import { type GatherTask, gatherSources } from "./sources.js";
import { coverageOf, documentsAskedAbout } from "./steps/coverage.js";
import { documentsInScope } from "./steps/whole-documents.js";

export interface RoundTask {
  turn: OpenTurn;
  round: number;
  plan: Plan;
  memory: Memory;
}

export interface ResearchTask extends RoundTask, GatherTask {
  /** The round that this one revises. */
  previous: CheckedRound | null;
  /** The steps of this round so far, a list for each look. */
  looks: TakenStep[][];
}

export interface Research {
  draft: WrittenDraft;
  /** What each citation stands for. The passages themselves stay in the archive. */
  sources: string[];
  lines: SpokenLine[];
}

export interface DraftActivities {
  /** Ranks what was found, and answers or asks for steps. Null for a revision that found nothing new. */
  research(task: ResearchTask): Promise<Research | { steps: ResearchStep[] } | null>;
}

export function draftActivities(dependencies: Dependencies): DraftActivities {
  const { database } = dependencies;
  return {
    async research(task) {
      const { turn, round } = task;
      const id = { turnId: turn.id, round };
      const step = await beginStep(database, turn);
      if (!(await gatherSources(dependencies, step, task))) return null;
      const stored = await loadRound(database, id);
      const steps = stored.draft ? [] : await writeDraft(dependencies, step, task, stored.sources);
      if (steps.length > 0) return { steps };

      const { take, draft, sources } = await loadRound(database, id);
      if (!draft) throw new LateWriteError("The draft has begun again.");
      const cited = sources.filter(({ n }) => draft.answer.includes(`[${n}]`));
      return {
        draft,
        sources: cited.map((source) =>
          [`[${source.n}] ${source.title}`, ...describePlace(source)].join(", "),
        ),
        lines: linesOf(draft.spoken, {
          round,
          take,
          speaker: "researcher",
          language: draft.language,
          needsCheck: draft.by !== "nothing-found",
        }),
      };
    },
  };
}

/** Stores the round's draft, or returns the steps that must come first. */
async function writeDraft(
  dependencies: Dependencies,
  step: TurnStep,
  task: ResearchTask,
  sources: Source[],
): Promise<ResearchStep[]> {
  const { turn, round, plan, searches } = task;
  const model = turnModel(dependencies, turn.id);
  const steps = model && (await lookByModel(dependencies, model, step, task, sources));
  if (steps) return steps;
  const id = { turnId: turn.id, round };
  const toQuote = model ? (await loadRound(dependencies.database, id)).sources : sources;
  const draft =
    (await draftByQuoting(dependencies, step, plan, toQuote)) ?? noAnswer(plan.language, searches);
  await (await LiveDraft.begin(step, id, draft.language)).finish(draft);
  return [];
}

async function draftByQuoting(
  { database, crossEncoders }: Dependencies,
  { turn, signal, write }: TurnStep,
  { standalone: question, language }: Plan,
  sources: Source[],
): Promise<WrittenDraft | null> {
  const quoted = await quoteAnswer(crossEncoders, { question, language, sources, signal });
  if (!quoted) return null;
  const documents =
    intentOf(question, language).kind === "overview" ? await documentsInScope(database, turn) : [];
  const wholes = await documentsAskedAbout(database, asSearch(question, language), { turn, documents }, []);
  const { covered, warnings } = coverageOf(wholes, [], sources);
  if (warnings.length > 0) await write((sql) => addWarnings(sql, turn.id, warnings));
  return {
    ...quoted,
    covered,
    by: "quotes",
    language: detectLanguage(quoted.spoken, language),
    invalidCitations: 0,
  };
}

/** A failed search is reported as such, never as "nothing found". */
function noAnswer(language: string, searches: readonly SearchOutcome[]): WrittenDraft {
  const say = phrasebook(language);
  const answer = allFailed(searches) ? say.searchFailed : say.nothingFound;
  return {
    by: "nothing-found",
    answer,
    keyFacts: [],
    spoken: answer,
    language: say.language,
    invalidCitations: 0,
  };
}

import { phrasebook } from "../../lib/answers/phrases/phrasebook.js";
import type { SpokenLine } from "../../lib/answers/written-draft.js";
import { cleanDraft, linesOf, type WrittenDraft } from "../../lib/answers/written-draft.js";
import type { Source } from "../../lib/contract/research.js";
import type { Memory } from "../../lib/conversation/memory.js";
import type { CheckedRound, OpenTurn } from "../../lib/conversation/messages.js";
import type { Plan } from "../../lib/conversation/plan.js";
import type { Model } from "../../lib/providers/model/model.js";
import { addWarnings } from "../../lib/store/turns/progress.js";
import { loadRound, type RoundId } from "../../lib/store/turns/rounds.js";
import { detectLanguage } from "../../lib/text/language.js";
import type { Dependencies } from "../dependencies.js";
import { turnModel } from "../steps/paid-calls.js";
import { askModel, isModelFault } from "../steps/prompting.js";
import { beginStep, type TurnStep } from "../steps/turn-step.js";
import { LiveDraft } from "./live-draft.js";
import { type Brief, draftSchema, RESEARCH_INSTRUCTIONS, researchInput } from "./prompt.js";
import { quoteAnswer } from "./quoting/answer.js";
import { allFailed, type SearchOutcome } from "./search.js";
import { type GatherTask, gatherSources } from "./sources.js";

export interface RoundTask {
  turn: OpenTurn;
  round: number;
  plan: Plan;
  memory: Memory;
}

interface ResearchTask extends RoundTask, GatherTask {
  /** The round that this one revises. */
  previous: CheckedRound | null;
}

interface Research {
  draft: WrittenDraft;
  /** What each citation stands for. The passages themselves stay in the archive. */
  sources: string[];
  lines: SpokenLine[];
}

export interface DraftActivities {
  /** Ranks what was found and writes the round's answer. Null for a revision that found nothing new. */
  research(task: ResearchTask): Promise<Research | null>;
}

interface Take {
  take: number;
  draft: WrittenDraft;
}

const MOST_OUTPUT_TOKENS = 2_000;

export function draftActivities(dependencies: Dependencies): DraftActivities {
  return {
    async research(task) {
      const { turn, round } = task;
      const step = await beginStep(dependencies.database, turn);
      if (!(await gatherSources(dependencies, step, task))) return null;
      const stored = await loadRound(dependencies.database, { turnId: turn.id, round });
      const { take, draft } = stored.draft
        ? { take: stored.take, draft: stored.draft }
        : await writeDraft(dependencies, step, task, stored.sources);
      return {
        draft,
        sources: stored.sources.map(({ n, title }) => `[${n}] ${title}`),
        lines: linesOf(draft.spoken, { round, take, speaker: "researcher", language: draft.language }),
      };
    },
  };
}

async function writeDraft(
  dependencies: Dependencies,
  step: TurnStep,
  { turn, round, plan, memory, previous, searches }: ResearchTask,
  sources: Source[],
): Promise<Take> {
  const id = { turnId: turn.id, round };
  const brief: Brief = { question: turn.question, plan, memory, today: turn.askedOn, sources, previous };
  const model = turnModel(dependencies, turn.id);
  const written = model && brief.sources.length > 0 ? await draftByModel(model, step, id, brief) : null;
  if (written) return written;
  const draft = (await draftByQuoting(dependencies, step, brief)) ?? noAnswer(plan.language, searches);
  const live = await LiveDraft.begin(step, id, draft.language);
  return { take: await live.finish(draft), draft };
}

/** Null, with a warning, if the model cannot write a usable answer. */
async function draftByModel(model: Model, step: TurnStep, id: RoundId, brief: Brief): Promise<Take | null> {
  const warn = (warning: string): Promise<void> =>
    step.write((sql) => addWarnings(sql, id.turnId, [warning]));
  const live = await LiveDraft.begin(step, id, brief.plan.language);
  let given = 0;
  let fault = "The model's answer was empty.";
  try {
    const output = await askModel(model, {
      name: "research",
      role: "researcher",
      instructions: RESEARCH_INSTRUCTIONS,
      input: (room) => {
        const input = researchInput(brief, room);
        given = input.passages.length;
        return input;
      },
      schema: draftSchema,
      maxOutputTokens: MOST_OUTPUT_TOKENS,
      signal: step.signal,
      onPartial: (partial) => live.advance(partial, given),
    });
    const draft = cleanDraft(output, given, brief.plan.language);
    if (given < brief.sources.length) {
      await warn(
        `Some evidence was left out: the model's context held ${given} of ${brief.sources.length} passages.`,
      );
    }
    if (draft.answer) return { take: await live.finish(draft), draft };
  } catch (error) {
    if (!isModelFault(error) || error.kind === "refused") throw error;
    fault = error.message;
  } finally {
    await live.abandon();
  }
  await warn(`${fault} The answer quotes its sources instead.`);
  return null;
}

async function draftByQuoting(
  { crossEncoders }: Dependencies,
  { signal }: TurnStep,
  brief: Brief,
): Promise<WrittenDraft | null> {
  const { standalone: question, language } = brief.plan;
  const quoted = await quoteAnswer(crossEncoders, { question, language, sources: brief.sources, signal });
  return (
    quoted && {
      ...quoted,
      by: "quotes",
      language: detectLanguage(quoted.spoken, language),
      invalidCitations: 0,
    }
  );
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

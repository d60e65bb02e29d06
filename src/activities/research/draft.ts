import { cleanDraft, linesOf, type WrittenDraft } from "../../domain/answer/written-draft.js";
import type { Memory } from "../../domain/memory.js";
import { phrasebook } from "../../domain/phrases/phrasebook.js";
import type { Plan } from "../../domain/plan.js";
import { detectLanguage } from "../../domain/text/language.js";
import type { Line } from "../../domain/turn-messages.js";
import type { Model } from "../../providers/model/model.js";
import { addWarnings, reportStatus } from "../../store/turns/progress.js";
import { loadRounds, type RoundId } from "../../store/turns/rounds.js";
import { LateWriteError } from "../../store/turns/writer.js";
import type { Dependencies } from "../dependencies.js";
import { quoteAnswer } from "../quoting/answer.js";
import { turnModel } from "../steps/paid-calls.js";
import { askModel, isModelFault } from "../steps/prompting.js";
import { type TurnStep, turnStep } from "../steps/turn-step.js";
import { LiveDraft } from "./live-draft.js";
import { type Brief, draftSchema, RESEARCH_INSTRUCTIONS, researchInput } from "./prompt.js";

export interface RoundTask extends RoundId {
  plan: Plan;
  memory: Memory;
}

export interface DraftActivities {
  /** Writes the round's answer. It is returned for the workflow's history, with the lines to speak. */
  research(task: RoundTask): Promise<{ answer: string; keyFacts: string[]; lines: Line[] }>;
}

interface Take {
  take: number;
  draft: WrittenDraft;
}

const MOST_OUTPUT_TOKENS = 2_000;

export function draftActivities(dependencies: Dependencies): DraftActivities {
  return {
    research: (task) =>
      turnStep(dependencies, task.turnId, async (step) => {
        const { take, draft } = await writeDraft(dependencies, step, task);
        const { answer, keyFacts, spoken, language } = draft;
        const lines = linesOf(spoken, { round: task.round, take, speaker: "researcher", language });
        return { answer, keyFacts, lines };
      }),
  };
}

async function writeDraft(dependencies: Dependencies, step: TurnStep, task: RoundTask): Promise<Take> {
  const { turnId, round, plan, memory } = task;
  const rounds = await loadRounds(dependencies.database, turnId);
  const stored = rounds.find((candidate) => candidate.round === round);
  if (!stored) throw new LateWriteError("The round is gone.");
  if (stored.draft) return { take: stored.take, draft: stored.draft };

  const { question, askedOn: today } = step.turn;
  const previous = rounds.find((candidate) => candidate.round === round - 1);
  const brief: Brief = { question, plan, memory, today, sources: stored.sources, previous };
  await step.write((sql) => reportStatus(sql, turnId, { message: "Writing the answer", round }));

  const model = turnModel(dependencies, turnId);
  const written = model && brief.sources.length > 0 ? await draftByModel(model, step, task, brief) : null;
  if (written) return written;
  const draft = await draftByQuoting(dependencies, step, brief);
  const live = await LiveDraft.begin(step, task, draft.language);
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
    if (!isModelFault(error, step) || error.kind === "refused") throw error;
    fault = error.message;
  } finally {
    await live.abandon();
  }
  await warn(`${fault} The answer quotes its sources instead.`);
  return null;
}

async function draftByQuoting(
  { judges }: Dependencies,
  { signal }: TurnStep,
  brief: Brief,
): Promise<WrittenDraft> {
  const { standalone: question, language } = brief.plan;
  const quoted = await quoteAnswer(judges, { question, language, sources: brief.sources, signal });
  if (quoted) {
    return {
      ...quoted,
      by: "quotes",
      language: detectLanguage(quoted.spoken, language),
      invalidCitations: 0,
    };
  }
  const say = phrasebook(language);
  const { nothingFound: answer } = say;
  return {
    by: "nothing-found",
    answer,
    keyFacts: [],
    spoken: answer,
    language: say.language,
    invalidCitations: 0,
  };
}

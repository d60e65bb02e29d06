import { ApplicationFailure } from "@temporalio/activity";
import { z } from "zod";
import { cleanProse } from "../../lib/answers/clean.js";
import { type Exchange, exchangesToFold, type Memory, remember } from "../../lib/conversation/memory.js";
import type { Plan } from "../../lib/conversation/plan.js";
import { fitSummary, summaryByLines } from "../../lib/conversation/summary.js";
import { ProviderError } from "../../lib/providers/error.js";
import { addWarnings } from "../../lib/store/turns/progress.js";
import { loadJudgedRound } from "../../lib/store/turns/rounds.js";
import type { Dependencies } from "../dependencies.js";
import { turnModel } from "../steps/paid-calls.js";
import { askModel, takeFitting } from "../steps/prompting.js";
import { type TurnStep, turnStep } from "../steps/turn-step.js";

export interface SummaryActivities {
  /** The conversation's memory after this turn, its older exchanges folded into the summary if they are due. */
  summarize(task: { turnId: string; keptRound: number; plan: Plan; memory: Memory }): Promise<Memory>;
}

const summarySchema = z.object({ summary: z.string() });

const INSTRUCTIONS = `You keep the running summary of a research conversation. Merge the exchanges into the summary so far, in the conversation's language, in 150 to 200 words (fewer if there is little to say).
Keep, in this order: the subjects by name; the findings, with their figures; each claim that proved wrong, marked as wrong; the open gaps. State as fact only what is listed under findings or was in the summary.`;

export function summaryActivities(dependencies: Dependencies): SummaryActivities {
  return {
    summarize: ({ turnId, keptRound, plan, memory: before }) =>
      turnStep(dependencies, turnId, async (step) => {
        const { draft, validation, rounds } = await loadJudgedRound(dependencies.database, {
          turnId,
          round: keptRound,
        });
        const memory = remember(before, {
          turn: step.turn.number,
          question: step.turn.question,
          standalone: plan.standalone,
          answer: draft.answer,
          validation,
          allClaims: rounds.flatMap((round) => round.validation?.claims ?? []),
        });

        const due = exchangesToFold(memory.exchanges, dependencies.policy.memory);
        if (due === 0) return memory;
        const folded = memory.exchanges.slice(0, due);
        const written = await summaryByModel(dependencies, step, memory, folded);
        const summary = written || summaryByLines(memory.summary, folded);
        return { ...memory, summary, exchanges: memory.exchanges.slice(due) };
      }),
  };
}

/** Null without a model, or when it fails: a summary is never worth failing an answered turn for. */
async function summaryByModel(
  dependencies: Dependencies,
  step: TurnStep,
  memory: Memory,
  folded: Exchange[],
): Promise<string | null> {
  const model = turnModel(dependencies, step.turnId);
  if (!model) return null;
  const exchanges = folded.map(({ standalone, findings }) => ({ question: standalone, findings }));
  const errors = memory.corrections.map(({ wrong, quote }) => ({ wrong, sourceSaid: quote }));
  try {
    const { summary } = await askModel(model, {
      name: "summary",
      role: "researcher",
      instructions: INSTRUCTIONS,
      input: (room) => ({
        summarySoFar: memory.summary,
        exchanges: takeFitting(exchanges, room * 0.45),
        provedWrong: takeFitting(errors.toReversed(), room * 0.1),
        openGaps: takeFitting(memory.gaps.map(({ text }) => text).reverse(), room * 0.1),
      }),
      schema: summarySchema,
      maxOutputTokens: 800,
      signal: step.signal,
    });
    return fitSummary(cleanProse(summary));
  } catch (error) {
    const hopeless =
      error instanceof ApplicationFailure || (error instanceof ProviderError && step.isFinal(error));
    if (!hopeless) throw error;
    const warning = `The summary lists findings instead of being written. ${error.message}`;
    await step.write((sql) => addWarnings(sql, step.turnId, [warning]));
    return null;
  }
}

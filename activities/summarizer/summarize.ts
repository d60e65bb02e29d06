import { ApplicationFailure } from "@temporalio/activity";
import { z } from "zod";
import { cleanProse } from "../../lib/answers/clean.js";
import { repeats } from "../../lib/checking/relate.js";
import type { Validation } from "../../lib/contract/validation.js";
import { type Exchange, exchangesToFold, type Memory, remember } from "../../lib/conversation/memory.js";
import type { CheckedRound, OpenTurn } from "../../lib/conversation/messages.js";
import type { Plan } from "../../lib/conversation/plan.js";
import { fitSummary, summaryByLines } from "../../lib/conversation/summary.js";
import { ProviderError } from "../../lib/providers/error.js";
import { addWarnings } from "../../lib/store/turns/progress.js";
import type { Dependencies } from "../dependencies.js";
import { retryDelay } from "../steps/failures.js";
import { turnModel } from "../steps/paid-calls.js";
import { askModel, takeFitting } from "../steps/prompting.js";
import { beginStep, type TurnStep } from "../steps/turn-step.js";

interface SummaryTask {
  turn: OpenTurn;
  plan: Plan;
  memory: Memory;
  kept: CheckedRound;
  /** Of every round, kept or not. */
  validations: Validation[];
}

export interface SummaryActivities {
  /** The conversation's memory after this turn, its older exchanges folded into the summary if they are due. */
  summarize(task: SummaryTask): Promise<Memory>;
}

const summarySchema = z.object({ summary: z.string() });

const INSTRUCTIONS = `You keep the running summary of a research conversation. Merge the exchanges into the summary so far, in the conversation's language, in 150 to 200 words (fewer if there is little to say).
Keep, in this order: the subjects by name; the findings, with their figures; each claim that proved wrong, marked as wrong; the open gaps. State as fact only what is listed under findings or was in the summary.`;

export function summaryActivities(dependencies: Dependencies): SummaryActivities {
  return {
    async summarize({ turn, plan, memory: before, kept, validations }) {
      // An error that the evidence now bears out was the checker's, or has stopped being one.
      const supported = kept.validation.claims.filter(({ verdict }) => verdict === "supported");
      const isError = (wrong: string): boolean => !supported.some(({ text }) => repeats(wrong, text));
      const corrections = before.corrections.filter(({ wrong }) => isError(wrong));
      const memory = remember(
        { ...before, corrections },
        {
          turn: turn.number,
          question: turn.question,
          standalone: plan.standalone,
          answer: kept.draft.answer,
          validation: kept.validation,
          allClaims: validations
            .flatMap(({ claims }) => claims)
            .filter(({ verdict, text }) => verdict !== "contradicted" || isError(text)),
        },
      );

      const due = exchangesToFold(memory.exchanges, dependencies.policy.memory);
      if (due === 0) return memory;
      const folded = memory.exchanges.slice(0, due);
      const step = await beginStep(dependencies.database, turn);
      const written = await summaryByModel(dependencies, step, memory, folded);
      const summary = written || summaryByLines(memory.summary, folded);
      return { ...memory, summary, exchanges: memory.exchanges.slice(due) };
    },
  };
}

/** Null without a model, or when it fails: a summary is never worth failing an answered turn for. */
async function summaryByModel(
  dependencies: Dependencies,
  step: TurnStep,
  memory: Memory,
  folded: Exchange[],
): Promise<string | null> {
  const model = turnModel(dependencies, step.turn.id);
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
      error instanceof ApplicationFailure || (error instanceof ProviderError && retryDelay(error) === null);
    if (!hopeless) throw error;
    const warning = `The summary lists findings instead of being written. ${error.message}`;
    await step.write((sql) => addWarnings(sql, step.turn.id, [warning]));
    return null;
  }
}

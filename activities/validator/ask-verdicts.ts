import pLimit from "p-limit";
import type { ClaimToCheck } from "../../lib/checking/extract.js";
import type { Opinion } from "../../lib/checking/opinion.js";
import { type FailureKind, ProviderError } from "../../lib/providers/error.js";
import type { Model } from "../../lib/providers/model/model.js";
import { estimateTokens } from "../../lib/text/tokens.js";
import type { Examiner } from "./examiner.js";
import { instructionsFor, outputTokensFor, replySchema } from "./verdicts-prompt.js";

/** The model's opinion of a claim, or why there is none. */
export type Answer = Opinion | { missing: string };

/** A second reading states what code doubts about the first. */
type Asked = ClaimToCheck & { doubt?: string };

/** A model writes slowly, so batches run side by side. Each repeats the instructions, and takes about four seconds. */
const BATCH_CLAIMS = 6;
/** More claims than this could not share the room for evidence. */
const LARGEST_BATCH = 8;
const PARALLEL_CALLS = 8;
const EVIDENCE_TOKENS = 6_000;
/** The schema, and what an adapter adds to a prompt. */
const OVERHEAD_TOKENS = estimateTokens(instructionsFor({ hasContext: true, hasDoubt: true })) + 250;
const MOST_SHRINKS = 3;

const EXCUSES: Partial<Record<FailureKind, string>> = {
  "too-large": "The claim and its evidence were too large for the model",
  truncated: "The model's reply was cut off",
  "bad-output": "The model's reply could not be read",
  "user-quota": "Today's quota for the model is spent",
  refused: "The model refused to answer",
};

/** One answer a claim, in order. A failure is thrown only once no call is left running. */
export async function askVerdicts(
  model: Model,
  claims: readonly Asked[],
  examiner: Examiner,
  signal: AbortSignal,
): Promise<Answer[]> {
  const limit = pLimit(PARALLEL_CALLS);
  const failures: unknown[] = [];
  const ask = async (batch: readonly Asked[]): Promise<Answer[]> => {
    try {
      return failures.length > 0 ? [] : await askBatch(model, batch, examiner, signal);
    } catch (error) {
      failures.push(error);
      return [];
    }
  };
  const answers = await Promise.all(batchesOf(claims, model).map((batch) => limit(ask, batch)));
  if (failures.length > 0) throw failures[0];
  return answers.flat();
}

/** Batches of even size. One is halved where it would leave a small context too little room for evidence. */
function batchesOf(claims: readonly Asked[], model: Model): Asked[][] {
  const fitted = (batch: Asked[]): Asked[][] => {
    if (batch.length === 1 || roomBeside(batch, model) >= (model.contextTokens - OVERHEAD_TOKENS) / 3)
      return [batch];
    return divide(batch, 2).flatMap(fitted);
  };
  const atOnce = Math.min(PARALLEL_CALLS, Math.ceil(claims.length / BATCH_CLAIMS));
  return divide(claims, Math.max(atOnce, Math.ceil(claims.length / LARGEST_BATCH))).flatMap(fitted);
}

async function askBatch(
  model: Model,
  batch: readonly Asked[],
  examiner: Examiner,
  signal: AbortSignal,
): Promise<Answer[]> {
  const none = (missing: string): Answer[] => batch.map(() => ({ missing }));
  let room = Math.min(EVIDENCE_TOKENS, roomBeside(batch, model));
  for (let shrinks = 0; ; shrinks++) {
    const passages = await examiner.narrow(batch, room);
    if (passages.length === 0) return none("No evidence fitted in the model's context");
    try {
      const { value } = await model.generate({
        name: "verdicts",
        role: "validator",
        instructions: instructionsFor({
          hasContext: batch.some(({ under, follows, columns }) => under || follows || columns),
          hasDoubt: batch.some(({ doubt }) => doubt),
        }),
        input: JSON.stringify({ claims: numbered(batch), passages }),
        schema: replySchema,
        maxOutputTokens: outputTokensFor(batch.length),
        signal,
      });
      return batch.map(
        (_, index) =>
          value.verdicts.find(({ n }) => n === index + 1) ?? { missing: "The model skipped this claim" },
      );
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error;
      const excuse = EXCUSES[error.kind];
      if (!excuse) throw error;
      if (error.kind !== "too-large" || shrinks === MOST_SHRINKS) return none(excuse);
      room = estimateTokens(JSON.stringify(passages)) / 2;
    }
  }
}

function roomBeside(batch: readonly Asked[], { contextTokens }: Model): number {
  return (
    contextTokens -
    OVERHEAD_TOKENS -
    outputTokensFor(batch.length) -
    estimateTokens(JSON.stringify(numbered(batch)))
  );
}

function numbered(batch: readonly Asked[]): object[] {
  return batch.map(({ text, under, follows, columns, doubt }, index) => ({
    n: index + 1,
    text,
    under,
    follows,
    columns,
    doubt,
  }));
}

function divide<Item>(items: readonly Item[], parts: number): Item[][] {
  const edge = (part: number): number => Math.ceil((part * items.length) / parts);
  return Array.from({ length: parts }, (_, part) => items.slice(edge(part), edge(part + 1)));
}

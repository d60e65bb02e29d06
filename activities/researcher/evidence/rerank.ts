import type { CrossEncoders, Reranker } from "../../../lib/providers/cross-encoders/cross-encoders.js";
import { ProviderError } from "../../../lib/providers/error.js";
import { gistOf, labelOf } from "../../../lib/retrieval/index-terms.js";
import { holdsTable, type Ranked } from "../../../lib/retrieval/rank.js";

const RERANKED = 6;
/** A lead of this many logits is worth as much as all of the best keyword score. */
const LOGIT_SCALE = 10;

/** Under this logit a passage does not answer, and among tables the order of such passages is noise. */
const NO_ANSWER = -2;

/** Lets the reranker reorder the best few. The others keep their places behind them. */
export async function rerank(
  { reranker }: CrossEncoders,
  { question, language, signal }: { question: string; language: string; signal: AbortSignal },
  ranked: readonly Ranked[],
): Promise<readonly Ranked[]> {
  const best = ranked.slice(0, RERANKED);
  if (best.length < 2 || !reranker?.supports(language)) return ranked;
  if (!best.every((one) => reranker.supports(one.language))) return ranked;
  const texts = best.map(({ candidate }) => `${labelOf(candidate)}\n${gistOf(candidate.passage)}`);
  const floor = ranked.some(holdsTable) ? NO_ANSWER : Number.NEGATIVE_INFINITY;
  const logits = (await logitsIfAble(reranker, question, texts, signal)).map((logit) =>
    Math.max(logit, floor),
  );
  if (logits.length === 0) return ranked;
  const lowest = Math.min(...logits);
  return ranked.map((one, index) => ({
    ...one,
    score: one.score + ((logits[index] ?? lowest) - lowest) / LOGIT_SCALE,
  }));
}

/** None when the model cannot be loaded or has crashed: the rules' ranking then stands. */
export async function logitsIfAble(
  reranker: Reranker,
  question: string,
  texts: readonly string[],
  signal: AbortSignal,
): Promise<number[]> {
  try {
    return await reranker.rank(question, texts, signal);
  } catch (error) {
    if (error instanceof ProviderError) return [];
    throw error;
  }
}

import type { CrossEncoders } from "../../../lib/providers/cross-encoders/cross-encoders.js";
import { labelOf } from "../../../lib/retrieval/index-terms.js";
import type { Ranked } from "../../../lib/retrieval/rank.js";
import { logitsIfAble } from "./logits.js";

const RERANKED = 6;
/** A lead of this many logits is worth as much as all of the best keyword score. */
const LOGIT_SCALE = 10;

/** Lets the reranker reorder the best few. The others keep their places behind them. */
export async function rerank(
  { reranker }: CrossEncoders,
  { question, language, signal }: { question: string; language: string; signal: AbortSignal },
  ranked: readonly Ranked[],
): Promise<readonly Ranked[]> {
  const best = ranked.slice(0, RERANKED);
  if (best.length < 2 || !reranker?.supports(language)) return ranked;
  if (!best.every((one) => reranker.supports(one.language))) return ranked;
  const texts = best.map(({ candidate }) => `${labelOf(candidate)}\n${candidate.passage}`);
  const logits = await logitsIfAble(reranker, question, texts, signal);
  if (logits.length === 0) return ranked;
  const lowest = Math.min(...logits);
  return ranked.map((one, index) => ({
    ...one,
    score: one.score + ((logits[index] ?? lowest) - lowest) / LOGIT_SCALE,
  }));
}

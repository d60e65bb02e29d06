import type { Reranker } from "../../../lib/providers/cross-encoders/cross-encoders.js";
import { ProviderError } from "../../../lib/providers/error.js";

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

import { bestFirst, type Scored } from "../../../lib/answers/quoting/choose.js";
import type { Quote } from "../../../lib/answers/quoting/quotes.js";
import type { CrossEncoders } from "../../../lib/providers/cross-encoders/cross-encoders.js";
import { logitsIfAble } from "../evidence/rerank.js";

export interface Asking {
  /** As it would stand alone. */
  question: string;
  language: string;
  signal: AbortSignal;
}

const SENTENCES_RERANKED = 12;
/** A lead of this many logits is worth as much as having every word of the question. */
const LOGIT_SCALE = 10;

/** The reranker's logit for each quote that it can read: none, if there is no reranker for the language. */
export async function logitsOf(
  { reranker }: CrossEncoders,
  { question, language, signal }: Asking,
  quotes: readonly Quote[],
): Promise<Map<Quote, number>> {
  const readable = quotes.filter((quote) => quote.language === language);
  if (!reranker?.supports(language) || readable.length === 0) return new Map();
  const logits = await logitsIfAble(
    reranker,
    question,
    readable.map(({ text }) => text),
    signal,
  );
  return new Map(readable.slice(0, logits.length).map((quote, index) => [quote, logits[index] ?? 0]));
}

/** Gives the reranker an equal say with the rules. Quotes that it did not read rank as its worst. */
export async function rescore(
  crossEncoders: CrossEncoders,
  asking: Asking,
  scored: Scored[],
): Promise<Scored[]> {
  const shortlist = scored.slice(0, SENTENCES_RERANKED).map(({ match }) => match.quote);
  const logits = await logitsOf(crossEncoders, asking, shortlist);
  if (logits.size === 0) return scored;
  const lowest = Math.min(0, ...logits.values());
  return bestFirst(
    scored.map(({ match, score }) => {
      const logit = logits.get(match.quote) ?? lowest;
      return { match, score: (score + logit / LOGIT_SCALE) / 2, backedByModel: logit > 0 };
    }),
  );
}

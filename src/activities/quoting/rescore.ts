import { bestFirst, type Scored } from "../../domain/quoting/choose.js";
import type { Quote } from "../../domain/quoting/quotes.js";
import type { AnswerFinder, Judges, Reranker } from "../../providers/judging/judges.js";

export interface Asking {
  question: string;
  language: string;
  signal: AbortSignal;
}

const SENTENCES_RERANKED = 12;
const PASSAGES_READ = 2;
/** A lead of this many logits is worth as much as having every word of the question. */
const LOGIT_SCALE = 10;
const SPAN_BONUS = 0.5;

/** Lets the local models that know the language add their view to the rules' scores. */
export async function rescore(
  { reranker, answerFinder }: Judges,
  asking: Asking,
  scored: Scored[],
): Promise<Scored[]> {
  const { language } = asking;
  if (scored[0]?.match.quote.language !== language) return scored;
  const pointed = answerFinder?.supports(language) ? await withSpans(answerFinder, asking, scored) : scored;
  return reranker?.supports(language) ? withLogits(reranker, asking, pointed) : pointed;
}

async function withLogits(
  reranker: Reranker,
  { question, signal }: Asking,
  scored: readonly Scored[],
): Promise<Scored[]> {
  const texts = scored.slice(0, SENTENCES_RERANKED).map(({ match }) => match.quote.text);
  const logits = await reranker.rank(question, texts, signal);
  const lowest = Math.min(...logits);
  return bestFirst(
    scored.map(({ match, score }, index) => {
      const logit = logits[index] ?? lowest;
      return { match, score: score + logit / LOGIT_SCALE, vouchedFor: index < logits.length && logit > 0 };
    }),
  );
}

/** The sentence that holds the likeliest span gains most; one that holds another passage's span, less. */
async function withSpans(
  finder: AnswerFinder,
  { question, language, signal }: Asking,
  scored: readonly Scored[],
): Promise<Scored[]> {
  const readable = scored.filter(({ match }) => match.quote.language === language);
  const sources = [...new Set(readable.map(({ match }) => match.quote.source))].slice(0, PASSAGES_READ);
  const spans = await finder.find(
    question,
    sources.map(({ passage }) => passage),
    signal,
  );
  const highest = Math.max(...spans.map(({ score }) => score));
  const bonus = ({ source, start, end }: Quote): number => {
    const span = spans[sources.indexOf(source)];
    return span && span.start < end && span.end > start
      ? SPAN_BONUS * Math.exp((span.score - highest) / LOGIT_SCALE)
      : 0;
  };
  return bestFirst(scored.map(({ match, score }) => ({ match, score: score + bonus(match.quote) })));
}

import { cellAnswerOf } from "../../../lib/answers/quoting/cells.js";
import { choose, scoreMatches } from "../../../lib/answers/quoting/choose.js";
import { draftOf, fitting } from "../../../lib/answers/quoting/draft.js";
import { matchQuotes } from "../../../lib/answers/quoting/match.js";
import { partsOf } from "../../../lib/answers/quoting/parts.js";
import { type Quote, quotesOf } from "../../../lib/answers/quoting/quotes.js";
import { surveyOf } from "../../../lib/answers/quoting/survey.js";
import type { Draft, Source } from "../../../lib/contract/research.js";
import type { CrossEncoders } from "../../../lib/providers/cross-encoders/cross-encoders.js";
import { intentOf } from "../../../lib/retrieval/intent.js";
import { type Asking, rescore } from "./rescore.js";

export interface QuoteRequest extends Asking {
  sources: readonly Source[];
}

/** The researcher without a language model: it answers in its sources' own sentences, or with null. */
export async function quoteAnswer(
  crossEncoders: CrossEncoders,
  request: QuoteRequest,
): Promise<Draft | null> {
  const { question, language, sources } = request;
  const quotes = quotesOf(sources, language);
  const survey = surveyOf(intentOf(question, language), language, quotes);
  if (survey) return survey.draft;
  const chosen = await answerEachPart(crossEncoders, request, quotes);
  return chosen.length > 0 ? draftOf(chosen) : null;
}

/** Every part of the question gets its best quote before any gets a second. */
async function answerEachPart(
  crossEncoders: CrossEncoders,
  request: QuoteRequest,
  quotes: readonly Quote[],
): Promise<Quote[]> {
  const byPart = await Promise.all(
    partsOf(request.question, request.language).map(async (question) => {
      const cells = cellAnswerOf(question, request.language, request.sources);
      if (cells) return cells.quotes;
      const scored = scoreMatches(matchQuotes(question, request.language, quotes));
      return choose(await rescore(crossEncoders, { ...request, question }, scored));
    }),
  );
  return fitting([...byPart.flatMap((chosen) => chosen.slice(0, 1)), ...byPart.flat()]);
}

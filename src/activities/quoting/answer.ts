import { choose, scoreMatches } from "../../domain/quoting/choose.js";
import { draftOf, fitting } from "../../domain/quoting/draft.js";
import { matchQuotes } from "../../domain/quoting/match.js";
import { partsOf } from "../../domain/quoting/parts.js";
import { type Quote, quotesOf } from "../../domain/quoting/quotes.js";
import { surveyOf } from "../../domain/quoting/survey.js";
import { intentOf } from "../../domain/ranking/intent.js";
import type { Draft, Source } from "../../domain/research.js";
import type { Judges } from "../../providers/judging/judges.js";
import { type Asking, rescore } from "./rescore.js";

export interface QuoteRequest extends Asking {
  sources: readonly Source[];
}

/** The researcher without a language model: it answers in its sources' own sentences, or with null. */
export async function quoteAnswer(judges: Judges, request: QuoteRequest): Promise<Draft | null> {
  const { question, language, sources } = request;
  const quotes = quotesOf(sources, language);
  const survey = surveyOf(intentOf(question, language), language, quotes);
  const chosen = survey?.quotes ?? (await answerEachPart(judges, request, quotes));
  return chosen.length > 0 ? draftOf(chosen) : null;
}

/** Every part of the question gets its best quote before any gets a second. */
async function answerEachPart(
  judges: Judges,
  request: QuoteRequest,
  quotes: readonly Quote[],
): Promise<Quote[]> {
  const byPart = await Promise.all(
    partsOf(request.question, request.language).map(async (question) => {
      const scored = scoreMatches(matchQuotes(question, request.language, quotes));
      return choose(await rescore(judges, { ...request, question }, scored));
    }),
  );
  return fitting([...byPart.flatMap((chosen) => chosen.slice(0, 1)), ...byPart.flat()]);
}

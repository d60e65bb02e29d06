import { choose, scoreMatches } from "../../domain/quoting/choose.js";
import { draftOf, fitting } from "../../domain/quoting/draft.js";
import { matchQuotes } from "../../domain/quoting/match.js";
import { disagreeingQuotes, overviewQuotes } from "../../domain/quoting/overview.js";
import { partsOf } from "../../domain/quoting/parts.js";
import { type Quote, quotesOf } from "../../domain/quoting/quotes.js";
import { intentOf } from "../../domain/ranking/intent.js";
import type { Draft, Source } from "../../domain/research.js";
import type { Judges } from "../../providers/judging/judges.js";

export interface QuoteRequest {
  /** As it would stand alone. */
  question: string;
  language: string;
  sources: readonly Source[];
  signal: AbortSignal;
}

/** The researcher without a language model: it answers in its sources' own sentences, or with null. */
export async function quoteAnswer(judges: Judges, request: QuoteRequest): Promise<Draft | null> {
  const quotes = fitting(await bestQuotes(judges, request));
  return quotes.length > 0 ? draftOf(quotes) : null;
}

async function bestQuotes(_judges: Judges, request: QuoteRequest): Promise<Quote[]> {
  const { question, language, sources } = request;
  const quotes = quotesOf(sources, language);
  const { kind } = intentOf(question, language);
  if (kind === "overview") return overviewQuotes(quotes);
  if (kind === "disagreement") return disagreeingQuotes(quotes).flat();
  const byPart = partsOf(question, language).map((part) =>
    choose(scoreMatches(matchQuotes(part, language, quotes))),
  );
  return [...byPart.flatMap((chosen) => chosen.slice(0, 1)), ...byPart.flat()];
}

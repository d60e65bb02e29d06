import { answeredByRules } from "../../domain/quoting/answered.js";
import { quotedIn } from "../../domain/quoting/draft.js";
import { matchQuotes } from "../../domain/quoting/match.js";
import { partsOf } from "../../domain/quoting/parts.js";
import { quotesOf } from "../../domain/quoting/quotes.js";
import { intentOf } from "../../domain/ranking/intent.js";
import type { Judges } from "../../providers/judging/judges.js";
import type { QuoteRequest } from "./answer.js";

export async function judgeAnswered(
  _judges: Judges,
  request: QuoteRequest & { answer: string },
): Promise<{ answered: number; gaps: string[] }> {
  const { question, language, sources, answer } = request;
  const quotes = quotesOf(sources, language);
  const quoted = quotedIn(answer, quotes);
  if (intentOf(question, language).kind !== "fact")
    return { answered: quoted.length > 0 ? 0.8 : 0, gaps: [] };
  const parts = partsOf(question, language).map((part) => ({
    part,
    answered: answeredByRules(matchQuotes(part, language, quotes), quoted),
  }));
  return {
    answered: parts.reduce((sum, { answered }) => sum + answered, 0) / parts.length,
    gaps: parts.filter(({ answered }) => answered < 0.7).map(({ part }) => part),
  };
}

import { answeredBy } from "../../lib/answers/quoting/answered.js";
import { cellAnswerOf } from "../../lib/answers/quoting/cells.js";
import { gives, quotedIn } from "../../lib/answers/quoting/draft.js";
import { matchQuotes } from "../../lib/answers/quoting/match.js";
import { partsOf } from "../../lib/answers/quoting/parts.js";
import { quotesOf } from "../../lib/answers/quoting/quotes.js";
import { surveyOf } from "../../lib/answers/quoting/survey.js";
import type { CrossEncoders } from "../../lib/providers/cross-encoders/cross-encoders.js";
import { intentOf } from "../../lib/retrieval/intent.js";
import type { QuoteRequest } from "../researcher/quoting/answer.js";
import { logitsOf } from "../researcher/quoting/rescore.js";

export interface Answered {
  /** From 0 to 1. */
  answered: number;
  /** The parts of the question that are still open, as questions. */
  gaps: string[];
}

export const ANSWERED = 0.7;

/** The validator without a language model: how far do the quotes in `answer` answer the question? */
export async function howFarAnswered(
  crossEncoders: CrossEncoders,
  request: QuoteRequest & { answer: string },
): Promise<Answered> {
  const { question, language, sources, answer } = request;
  const quotes = quotesOf(sources, language);
  const quoted = quotedIn(answer, quotes);

  const survey = surveyOf(intentOf(question, language), language, quotes);
  if (survey)
    return quoted.length > 0 ? { answered: survey.answered, gaps: [] } : { answered: 0, gaps: [question] };

  const parts = await Promise.all(
    partsOf(question, language).map(async (part) => {
      const cells = cellAnswerOf(part, language, sources);
      if (cells)
        return { part, answered: cells.quotes.every((cell) => gives(answer, cell)) ? cells.answered : 0 };
      const matches = matchQuotes(part, language, quotes).filter(({ quote }) => quoted.includes(quote));
      const logits = await logitsOf(crossEncoders, { ...request, question: part }, quoted);
      return { part, answered: answeredBy(part, matches, logits) };
    }),
  );
  return {
    answered: parts.reduce((sum, { answered }) => sum + answered, 0) / parts.length,
    gaps: parts.filter(({ answered }) => answered < ANSWERED).map(({ part }) => part),
  };
}

import { quoteAnswer } from "../../../../activities/researcher/quoting/answer.js";
import { howFarAnswered } from "../../../../activities/validator/review-quotes.js";
import type { Source } from "../../../../lib/contract/research.js";
import { NO_CROSS_ENCODERS } from "../../../../lib/providers/cross-encoders/cross-encoders.js";
import { detectLanguage } from "../../../../lib/text/language.js";

/** One source a passage, each from a document of its own. */
export function documents(...passages: string[]): Source[] {
  return passages.map((passage, index) => {
    const n = index + 1;
    return { n, kind: "document", title: `file-${n}.txt`, documentId: `d${n}`, passage };
  });
}

/** Quotes an answer and judges it. */
export async function ask(question: string, sources: Source[], crossEncoders = NO_CROSS_ENCODERS) {
  const request = {
    question,
    sources,
    language: detectLanguage(question),
    signal: new AbortController().signal,
  };
  const draft = await quoteAnswer(crossEncoders, request);
  return { draft, ...(await howFarAnswered(crossEncoders, { ...request, answer: draft?.answer ?? "" })) };
}

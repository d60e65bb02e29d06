import { quoteAnswer } from "../../../src/activities/quoting/answer.js";
import { judgeAnswered } from "../../../src/activities/quoting/review.js";
import type { Source } from "../../../src/domain/research.js";
import { detectLanguage } from "../../../src/domain/text/language.js";
import { NO_JUDGES } from "../../../src/providers/judging/judges.js";

/** One source a passage, each from a document of its own. */
export function documents(...passages: string[]): Source[] {
  return passages.map((passage, index) => {
    const n = index + 1;
    return { n, kind: "document", title: `file-${n}.txt`, documentId: `d${n}`, passage };
  });
}

/** Quotes an answer and judges it. */
export async function ask(question: string, sources: Source[], judges = NO_JUDGES) {
  const request = {
    question,
    sources,
    language: detectLanguage(question),
    signal: new AbortController().signal,
  };
  const draft = await quoteAnswer(judges, request);
  return { draft, ...(await judgeAnswered(judges, { ...request, answer: draft?.answer ?? "" })) };
}

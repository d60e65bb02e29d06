import type { Memory } from "../../lib/conversation/memory.js";
import { withoutCitations } from "../../lib/text/citations.js";
import { truncateToTokens } from "../../lib/text/tokens.js";
import { takeFitting, tokensOf } from "../steps/prompting.js";

export interface History {
  summary?: string;
  exchanges: { question: string; answer: string }[];
}

/** The conversation so far, for a prompt. The newest exchanges are the last to be left out. */
export function historyWithin(memory: Memory, room: number, answerTokens: number): History {
  const summary = memory.summary ? truncateToTokens(memory.summary, room / 3) : undefined;
  const newestFirst = memory.exchanges.toReversed().map(({ standalone, answer }) => ({
    question: truncateToTokens(standalone, room / 4),
    // Its citations point at passages that this prompt does not have.
    answer: truncateToTokens(withoutCitations(answer), Math.min(answerTokens, room / 3)),
  }));
  return { summary, exchanges: takeFitting(newestFirst, room - tokensOf(summary ?? "")).reverse() };
}

import { splitSentences } from "../text/sentences.js";
import { estimateTokens, truncateToTokens } from "../text/tokens.js";
import type { Exchange } from "./memory.js";

type Folded = Pick<Exchange, "standalone" | "validated" | "findings">;

export const LONGEST_SUMMARY_TOKENS = 300;
const LINE_TOKENS = 75;

/** A summary without a model: a line an exchange, with what was found. The oldest lines give way. */
export function summaryByLines(summary: string | null, folded: readonly Folded[]): string {
  // A model's summary is one long line, which must give way a sentence at a time.
  const earlier = summary?.includes("\n")
    ? summary.split("\n")
    : splitSentences(summary ?? "").map(({ text }) => text);
  const lines = [...earlier, ...folded.map(lineOf)];
  while (lines.length > 1 && estimateTokens(lines.join("\n")) > LONGEST_SUMMARY_TOKENS) lines.shift();
  return lines.join("\n");
}

/** Cuts a model's summary to size, at a sentence's end where there is one. */
export function fitSummary(text: string, tokens = LONGEST_SUMMARY_TOKENS): string {
  const head = truncateToTokens(text, tokens);
  if (head === text) return text;
  return head.slice(0, splitSentences(head).at(-2)?.end).trim();
}

function lineOf({ standalone, validated, findings }: Folded): string {
  const found = validated ? findings.slice(0, 2).join(" ") : "(not answered)";
  return fitSummary(`${standalone} ${found}`.replace(/\s+/g, " "), LINE_TOKENS);
}

import fc from "fast-check";
import { expect, it } from "vitest";
import { settleGaps } from "../../../lib/checking/gaps.js";
import { EMPTY_MEMORY, exchangesToFold, remember } from "../../../lib/conversation/memory.js";
import { fitSummary, LONGEST_SUMMARY_TOKENS, summaryByLines } from "../../../lib/conversation/summary.js";
import { estimateTokens } from "../../../lib/text/tokens.js";

const exchange = (answer: string) => ({
  turn: 1,
  question: "",
  standalone: "Why?",
  answer,
  score: 90,
  validated: true,
  findings: [answer],
});
const exchanges = fc.array(
  fc.nat(3_000).map((tokens) => exchange("word".repeat(tokens))),
  { maxLength: 9 },
);
const PRICE = { id: "1.1.1", text: "What does the hosted plan cost?" };

it("keeps the most recent exchanges that fit both limits", () => {
  fc.assert(
    fc.property(exchanges, (all) => {
      const fits = (kept) =>
        kept.length <= 5 && estimateTokens(kept.map(({ answer }) => answer).join("")) <= 10_000;
      const due = exchangesToFold(all, { exchanges: 5, tokens: 10_000 });
      return fits(all.slice(due)) && (due === 0 || !fits(all.slice(due - 1)));
    }),
  );
});

it("holds any summary to its size", () => {
  const text = fc.string({ unit: "grapheme", maxLength: 900, size: "max" });
  fc.assert(
    fc.property(text, fc.array(text, { maxLength: 6 }), (written, answers) =>
      [fitSummary(written), summaryByLines(fitSummary(written), answers.map(exchange))].every(
        (summary) => estimateTokens(summary) <= LONGEST_SUMMARY_TOKENS,
      ),
    ),
    { numRuns: 30 },
  );
});

it("stays bounded over a thousand turns, and keeps what proved wrong", () => {
  let memory = EMPTY_MEMORY;
  for (let turn = 1; turn <= 1_000; turn++) {
    const claims = [{ text: `It is ${turn} ms.`, verdict: "contradicted", source: 1, quote: "It is 0 ms." }];
    const validation = { score: 0, claims, gaps: [{ id: `${turn}`, text: "Why?" }], closedGaps: [] };
    memory = { ...remember(memory, { ...exchange(""), turn, validation, allClaims: claims }), exchanges: [] };
  }
  expect(memory.validations.map(({ turn }) => turn)).toEqual([999, 1_000]);
  expect(memory.corrections.at(-1)).toEqual({ turn: 1_000, wrong: "It is 1000 ms.", quote: "It is 0 ms." });
  expect(JSON.stringify(memory).length).toBeLessThan(3_000);
});

it("knows a gap that is named again, and does not close it in the same breath", () => {
  const review = {
    closed: [PRICE],
    stillOpen: [],
    missing: ["what does the hosted plan cost", "Who funds it?"],
  };
  expect(settleGaps([PRICE], review, { idPrefix: "2.1", language: "en" })).toEqual({
    gaps: [PRICE, { id: "2.1.2", text: "Who funds it?" }],
    closedGaps: [],
  });
});

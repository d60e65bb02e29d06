import { expect, test } from "vitest";
import { overlapsEnough, plainBm25, wordSetF1 } from "../../../bench/eval/baselines.js";
import { balancedAccuracy } from "../../../bench/eval/figures.js";

test("balanced accuracy gives nothing for always guessing the commoner label", () => {
  const truths = [true, true, true, false];
  expect(balancedAccuracy(truths.map((truth) => ({ truth, guess: true })))).toBe(50);
  expect(balancedAccuracy(truths.map((truth) => ({ truth, guess: truth })))).toBe(100);
});

test("the baselines go by words alone", () => {
  expect(plainBm25(["the pier is long", "the ferry is blue"])("Is the ferry red?")[0]).toBe(
    "the ferry is blue",
  );
  expect(overlapsEnough("The ferry is blue", ["A blue ferry sank."])).toBe(true);
  expect(overlapsEnough("The ferry is red", ["A blue ferry sank."])).toBe(false);
  expect(wordSetF1("Who built it?", "Who built the pier?")).toBeCloseTo(4 / 7);
});

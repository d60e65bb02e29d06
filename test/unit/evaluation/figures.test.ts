import { expect, test } from "vitest";
import { overlapsEnough, plainBm25, wordSetF1 } from "../../../bench/eval/baselines.js";
import { balancedAccuracy } from "../../../bench/eval/figures.js";
import { plantsIn } from "../../../bench/eval/planting.js";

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

test("plants the neighbouring cell of a table, and a digit off in prose", () => {
  const evidence = [
    "| | 2022 | 2023 |\n| --- | --- | --- |\n| Sales | $1,200 | $1,350 |",
    "It has 640 staff.",
  ];
  const answer = "1. Sales were $1,350 in 2023, with 640 staff in 17 offices.";
  expect(plantsIn(answer, evidence).map((plant) => plant.answer)).toEqual([
    answer.replace("1,350", "1,200"),
    answer.replace("640", "670"),
  ]);
});

import { expect, it } from "vitest";
import { afterModel } from "./support.js";

const MARGINS = "| | 2023 | 2022 |\n| --- | --- | --- |\n| Gross profit as a % of revenue | 31.4% | 32.5% |";
const PAYABLES =
  "In millions\n| | 2016 | 2017 |\n| --- | --- | --- |\n| Accounts payable | 2,530 | 3,461 |\n| Cost of sales | 8,826 | 11,193 |";
const BUYBACKS =
  "During the fourth quarter of fiscal 2022, the Company repurchased shares at a cost of $218.1 million. " +
  "During fiscal 2022, the Company repurchased shares at a cost of $700.0 million. " +
  "As of January 28, 2023, $1.1 billion remained available.";

it.each([
  ["It fell 32.5 - 31.4 = 1.1 percentage points in fiscal 2023.", MARGINS, null, "1.1", "2.1"],
  [
    "It was 32.5% in 2022 and 31.4% in 2023, a move of 1.1 percentage points.",
    MARGINS,
    "32.5 - 31.4",
    "1.1",
    "2.1",
  ],
  [
    "The fiscal 2017 days payable outstanding was 112.86 days.",
    PAYABLES,
    "365 * 3461 / 11193",
    "112.86",
    "121.86",
  ],
  [
    "Repurchases cost $218.1 million in the fourth quarter and $700.0 million for the full year: 218.1 / 700.0 = 31.2%.",
    BUYBACKS,
    null,
    "31.2",
    "35.2",
  ],
  [
    "About 31.2% of the repurchases for the year ended January 28, 2023 occurred in Q4.",
    BUYBACKS,
    "218.1 / 700.0",
    "31.2",
    "35.2",
  ],
])("supports “%s”, and not with its result changed", (claim, passage, calculation, right, wrong) => {
  const quote = passage.includes("|") ? passage.split("\n").at(-1) : "at a cost of $218.1 million";
  const judgementOf = (text: string) => afterModel(text, passage, { quote, calculation }).judgement;
  expect(judgementOf(claim), judgementOf(claim).note).toMatchObject({ verdict: "supported" });
  expect(judgementOf(claim.replace(right, wrong)).verdict).toBe("contradicted");
});

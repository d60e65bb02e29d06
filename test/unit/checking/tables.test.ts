import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { writeTable } from "../../../lib/text/table.js";
import { afterModel, byRules, checkText } from "./support.js";

const ROWS = [
  ["Net sales", "$14,544", "$14,694"],
  ["Cost of sales", "(11,724)", "(11,969)"],
  ["Capital expenditure", "(1,577)", "(2,707.3)"],
  ["Adjusted EBITDA", "2,117", "2,018"],
  ["Net income", "805", "(148)"],
  ["Volume growth %", "3", "—"],
  ["Earnings per share", "0.53", "0.71"],
];
const RULED = writeTable({
  caption: "Key results",
  unit: "($ million)",
  columns: ["", "2022", "2023"],
  rows: ROWS,
});
const FORMS = {
  "a ruled table": RULED,
  "text copied from a PDF": `Key results\n($ million)\n2022 2023\n${ROWS.map((row) => row.join(" ")).join("\n")}`,
  "one cell a line": `Key results\n($ million)\n2022\n2023\n${ROWS.flat().join("\n")}`,
};

describe.each(Object.entries(FORMS))("against %s", (_, table) => {
  it.each([
    "Adjusted EBITDA for fiscal 2023 was $2,018 million.",
    "Amcor's adjusted EBITDA was $2.0 billion in FY23.",
    "Capital expenditure was $2.7 billion in 2023.",
    "Capex was $1,577 million in FY22.",
    "Revenue was $14.7 billion in 2023.",
    "Net sales were $14,694 million in 2023, up from $14,544 million.",
    "Net sales were $14,544 million and $14,694 million in 2022 and 2023, respectively.",
    "Net income in 2023 was a loss of $148 million.",
    "Volume growth was flat in 2023, at 0%.",
    "Earnings per share were $0.71 in 2023.",
  ])("supports %j", (claim) => {
    expect(byRules(claim, table).verdict).toBe("supported");
    const { quote } = byRules(claim, table);
    expect(afterModel(claim, table, { quote }).judgement.verdict).toBe("supported");
  });

  it.each([
    "Adjusted EBITDA for fiscal 2023 was $2,117 million.",
    "In FY22, net sales were $14.7 billion.",
    "Net sales were $14,694 billion in 2023.",
    "Net sales were $14,964 million in 2023.",
    "Net sales were $2,018 million in 2023.",
    "Net sales were $14,694 million and $14,544 million in 2022 and 2023, respectively.",
    "Net income was $148 million in 2023.",
    "Capital expenditure was $2.8 billion in 2023.",
  ])("contradicts %j, whatever a model says", (claim) => {
    expect(byRules(claim, table).verdict).toBe("contradicted");
    expect(afterModel(claim, table, { quote: "Adjusted EBITDA 2,117 2,018" }).judgement.verdict).toBe(
      "contradicted",
    );
  });

  it.each([
    "Employee bonuses were $2,018 million in 2023.",
    "Net sales were $14,694 million, and the chief executive resigned.",
  ])("does not support %j", (claim) => expect(byRules(claim, table).verdict).toBe("unsupported"));
});

it("names the year that a neighbouring figure is from, and the right cell", () => {
  expect(byRules("Adjusted EBITDA was $2,117 million in 2023.", RULED)).toMatchObject({
    quote: "| Adjusted EBITDA | 2,117 | 2,018 |",
    cell: "Adjusted EBITDA, 2023: 2,018 million",
    figure: "$2,117 million",
    note: expect.stringContaining("is from Adjusted EBITDA, 2022"),
  });
});

it("never takes one year's cell for another's", () => {
  const cells = fc.uniqueArray(fc.integer({ min: 101, max: 99_999 }), { minLength: 3, maxLength: 3 });
  fc.assert(
    fc.property(cells, fc.nat(2), fc.nat(2), (amounts, given, meant) => {
      const printed = amounts.map((amount) => amount.toLocaleString("en"));
      const table = writeTable({
        unit: "(in thousands)",
        columns: ["", "2021", "2022", "2023"],
        rows: [["Inventory", ...printed]],
      });
      const { verdict } = byRules(`Inventory was $${printed[given]} thousand in FY${21 + meant}.`, table);
      expect(verdict).toBe(given === meant ? "supported" : "contradicted");
    }),
    { numRuns: 60 },
  );
});

describe("with quarters and segments", () => {
  const columns = ["Three Months Ended June 30", "Twelve Months Ended June 30"].flatMap((period) =>
    ["Flexibles", "Rigid Packaging", "Total"].map((segment) => `${period} ${segment}`),
  );
  const rows = [
    ["Net sales fiscal year 2023", "2,777", "897", "3,673", "11,154", "3,540", "14,694"],
    ["Net sales fiscal year 2022", "2,967", "942", "3,909", "11,151", "3,393", "14,544"],
  ];
  const table = writeTable({ unit: "($ million)", columns: ["", ...columns], rows });

  it.each([
    ["Net sales rose 1%, from $14,544 million in FY2022 to $14,694 million in FY2023.", "supported"],
    ["Flexibles had net sales of $11,154 million in FY2023.", "supported"],
    ["Net sales in the fourth quarter of fiscal 2023 were $3,673 million.", "supported"],
    ["Net sales in fiscal 2023 were $3,673 million.", "contradicted"],
    ["Net sales in fiscal 2023 were $14,544 million.", "contradicted"],
    ["Rigid Packaging had net sales of $11,154 million in FY2023.", "contradicted"],
    ["Net sales in fiscal 2023 were $11,154 million.", "unsupported"],
  ])("%s is %s", (claim, verdict) => {
    expect(byRules(claim, table).verdict).toBe(verdict);
  });
});

it("works out a change from cells, though a sentence has the same percentage", () => {
  const claim = "Net sales rose 1%, from $14,544 million in FY2022 to $14,694 million in FY2023.";
  expect(byRules(claim, [RULED, "Currency moved sales by 1%."])).toMatchObject({
    verdict: "supported",
    calculation: expect.any(String),
  });
});

it("lets a year that ends in January go by either name", () => {
  const table = writeTable({
    columns: ["", "January 28, 2023", "January 29, 2022"],
    rows: [["Stores", "1,355", "1,308"]],
  });
  for (const year of [2022, 2023])
    expect(byRules(`It had 1,355 stores in fiscal ${year}.`, table).verdict).toBe("supported");
});

it("reads a figure with its lead-in, and a cell of the answer's table with its heading", async () => {
  const text = `For 2022:
- Net sales: $14,544 million

For 2023:
- Net sales: $14,544 million

| Item | FY2022 | FY2023 |
| --- | --- | --- |
| Net sales | $14,544 million | $14,694 million |
| Adjusted EBITDA | $2,117 million | $2,081 million |`;
  expect(await checkText(text, RULED)).toMatchObject([
    { verdict: "supported" },
    { verdict: "contradicted" },
    { verdict: "supported" },
    { verdict: "contradicted", figure: "$2,081 million", cell: "Adjusted EBITDA, 2023: 2,018 million" },
  ]);
});

import { describe, expect, test } from "vitest";
import { splitIntoPassages } from "../../../../lib/documents/passages.js";
import { writeTable } from "../../../../lib/text/table.js";
import { buildPdf } from "../../../support/files.js";
import { RESULTS } from "../../../support/pdf-tables.js";
import { read } from "../../documents/read.js";
import { ask, documents } from "./support.js";

const passages = splitIntoPassages((await read("a.pdf", await buildPdf(RESULTS))).sections);
const report = passages.map(({ text, ...place }, index) => ({
  n: index + 1,
  kind: "document",
  title: "results.pdf",
  documentId: "results",
  passage: text,
  ...place,
}));

async function expectCell(question, sources, cell) {
  const { draft, answered } = await ask(question, sources);
  expect(draft?.keyFacts).toEqual([expect.stringContaining(cell)]);
  expect(answered).toBeGreaterThanOrEqual(0.7);
}

describe("a report's cell", () => {
  test.each([
    ["What were Norvik net sales in fiscal 2023?", "Net sales, Year Ended June 30, 2023: $10,694 million"],
    ["What was Norvik's revenue in FY22?", ": $10,544 million"],
    ["What were net sales?", ": $10,694 million"],
    ["What were Cartons net sales in FY2023?", ": $8,154 million"],
    ["What were Glass Bottles net sales in the June 2023 quarter?", ": $697 million"],
    ["What was adjusted EBITDA in FY2023?", "Twelve Months Ended June 30, 2023 EBITDA: $1,718 million"],
    ["What was COGS in 2022?", ": -$8,724 million"],
    ["What was SG&A in 2023?", ": -$546 million"],
    ["How much was research and development in 2022?", ": -$96 million"],
    ["What was diluted EPS in 2023?", "Earnings per share: Diluted, Year Ended June 30, 2023: $0.70"],
    ["What was reported growth for Glass Bottles in the twelve months ended June 30?", ": 6%"],
  ])("answers %j", (question, cell) => expectCell(question, report, cell));

  test("comes from the company's own statement, and not from a subsidiary's in the notes", () => {
    const sheet = (caption, value) =>
      writeTable({ caption, unit: "($ million)", columns: ["", "2023"], rows: [["Other assets", value]] });
    const sources = [
      { ...report[0], n: 1, page: 90, passage: sheet("Guarantors' Consolidated Balance Sheets", "900") },
      { ...report[0], n: 2, page: 50, passage: sheet("Consolidated Balance Sheets", "200") },
    ];
    return expectCell("What were other assets in 2023?", sources, "$200 million");
  });

  test("is given for each year that is asked", async () => {
    const { draft, answered } = await ask("What was net income in 2022 and 2023?", report);
    expect(draft?.answer).toMatch(/2022: \$605 million.*2023: \$848 million/);
    expect(answered).toBe(1);
  });

  test.each([
    "What were net sales in fiscal 2019?",
    "What were Apple's net sales in fiscal 2023?",
    "What was net income in the first quarter of 2023?",
    "What was goodwill in 2023?",
  ])("is not passed off as the answer to %j", async (question) => {
    expect((await ask(question, report)).answered).toBeLessThan(0.69);
  });

  test.each([
    ["What was the net margin in 2023?", /\$848 million.*\$10,694 million/],
    ["By how much did net income grow from 2022 to 2023?", /\$605 million.*\$848 million/],
  ])("%j gets the cells that go into it, and is not answered", async (question, cells) => {
    const { draft, answered, gaps } = await ask(question, report);
    expect(draft?.answer).toMatch(cells);
    expect(answered).toBeLessThan(0.5);
    expect(gaps).toEqual([question]);
  });
});

describe("a record's field", () => {
  const orders = documents(
    writeTable({
      columns: ["Order", "Customer", "City", "Year", "Amount"],
      rows: [
        ["2015", "Jansen", "Utrecht", "2021", "19993"],
        ["19993", "Okafor", "Leeds", "2021", "45.10"],
        ["19994", "Okafor", "Leeds", "2022", "72.00"],
      ],
    }),
  );

  test.each([
    ["What is the amount of order 19993?", "Order 19993, Amount: 45.10"],
    ["What is the city of order 2015?", "City: Utrecht"],
    ["What is the city of the customer Jansen?", "City: Utrecht"],
    ["What was the amount for Okafor in 2022?", "Amount: 72.00"],
  ])("answers %j", (question, cell) => expectCell(question, orders, cell));

  test("that several rows give is quoted from each, and settles nothing", async () => {
    const { draft, answered } = await ask("What is the amount for Okafor?", orders);
    expect(draft?.answer).toMatch(/45\.10.*72\.00/);
    expect(answered).toBeLessThan(0.69);
  });

  test("of any trade is found by its initials", () => {
    const rows = [
      ["Mean arterial pressure", "91", "84"],
      ["Heart rate", "72", "70"],
    ];
    const trial = documents(writeTable({ columns: ["", "Placebo", "Treated"], rows }));
    return expectCell("What was MAP for placebo?", trial, "Mean arterial pressure, Placebo: 91");
  });
});

describe("a question for a date or a figure", () => {
  const dividend =
    "The Board declared a quarterly dividend of 11.5 cents per share. The quarterly dividend declared today will be paid in US dollars. With the last three quarterly dividends, this makes 46 cents for fiscal 2023.";

  test("is not answered by sentences that only have its words", async () => {
    expect(
      (await ask("When will the quarterly dividend be paid?", documents(dividend))).answered,
    ).toBeLessThan(0.5);
  });

  test("gets the date where there is one", async () => {
    const dated = documents(`${dividend} The payment date of the dividend will be September 27, 2023.`);
    const { draft, answered } = await ask("When will the quarterly dividend be paid?", dated);
    expect(draft?.answer).toContain("September 27, 2023");
    expect(answered).toBeGreaterThanOrEqual(0.7);
  });

  test.each([
    ["What is the price of a ticket?", "The price of a ticket depends on the season."],
    [
      "What was the average depth of the piers?",
      "The depth of the north pier is 31 metres, and of the other piers 40.",
    ],
    ["How much were sales in fiscal 2023?", "Sales in the last quarter of 2023 were $2 million."],
  ])("%j is not answered by %j", async (question, passage) => {
    expect((await ask(question, documents(passage))).answered).toBeLessThan(0.5);
  });
});

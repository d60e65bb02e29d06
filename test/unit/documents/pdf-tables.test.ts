import fc from "fast-check";
import { expect, test } from "vitest";
import { splitIntoPassages } from "../../../lib/documents/passages.js";
import { cellsIn, tablesIn } from "../../../lib/text/table.js";
import { buildPdf } from "../../support/files.js";
import { printed, printRows, RESULTS } from "../../support/pdf-tables.js";
import { read } from "./read.js";

const passagesOf = async (...pages) =>
  splitIntoPassages((await read("a.pdf", await buildPdf(pages))).sections);
const tablesOf = async (...pages) => (await passagesOf(...pages)).flatMap(({ text }) => tablesIn(text));
const results = await passagesOf(...RESULTS);
const tableOn = (page) =>
  results.filter((passage) => passage.page === page).flatMap(({ text }) => tablesIn(text));

test("gives each column all the headings that are stacked above it", () => {
  const columns = ["Three", "Twelve"].flatMap((months) =>
    ["Cartons", "Glass Bottles", "Total"].map((part) => `${months} Months Ended June 30 ${part}`),
  );
  expect(tableOn(2)).toMatchObject([
    {
      caption: "Components of Fiscal 2023 Net Sales growth",
      unit: "($ million)",
      columns: ["($ million)", ...columns],
    },
  ]);
});

test("reads a statement's signs, brackets, dashes, groups and wrapped labels", () => {
  expect(tableOn(4)).toMatchObject([
    {
      caption: "Consolidated Statements of Income",
      unit: "(In millions, except per share data)",
      columns: ["", "Year Ended June 30, 2023", "Year Ended June 30, 2022"],
      rows: [
        ["Net sales", "$10,694", "$10,544"],
        ["Cost of sales", "(8,969)", "(8,724)"],
        ["Operating expenses: Selling, general and administrative", "(546)", "(584)"],
        [
          "Operating expenses: Research and development, including the cost of trials and pilot plants",
          "(101)",
          "(96)",
        ],
        ["Operating expenses: Restructuring", "—", "(234)"],
        ["Net income", "$848", "$605"],
        ["Earnings per share: Basic", "$0.71", "$0.53"],
        ["Earnings per share: Diluted", "$0.70", "$0.52"],
      ],
    },
  ]);
});

test("no passage is only a table's title or headings", () => {
  expect(results.filter(({ page }) => page > 1).map(({ text }) => cellsIn(text).length)).toEqual([
    18, 14, 16,
  ]);
});

test("a segment's paragraphs stand under the segment and their own period", () => {
  const headingOver = (words) => results.find(({ text }) => text.includes(words))?.heading;
  expect(headingOver("Volumes were 3% lower")).toMatch(/Cartons › Twelve months ended June 30, 2023$/);
  expect(headingOver("Net sales of $2,077")).toMatch(/Cartons › June 2023 quarter$/);
});

test("takes the caption and the unit from the sentence that leads in", async () => {
  const page = printed((print) => {
    print("The catch of each port was as follows (in thousands of tonnes):", 40, 200);
    printRows(
      print,
      220,
      [400, 480],
      [
        ["Port", "2021", "2022"],
        ["Bergen", "12.5", "13.1"],
        ["Bodø", "4.0", "n/a"],
      ],
    );
  });
  expect(await tablesOf(page)).toMatchObject([
    {
      caption: "The catch of each port was as follows:",
      unit: "(in thousands of tonnes)",
      columns: ["Port", "2021", "2022"],
    },
  ]);
});

test.each([
  ["left out", []],
  ["repeated", [["", "2021", "2022"]]],
])(
  "a table that runs over a page keeps its caption, unit and headings when they are %s",
  async (_, again) => {
    const first = printed((print) => {
      print("Landings", 40, 600, { bold: true, size: 12 });
      print("(in thousands)", 40, 620);
      printRows(
        print,
        640,
        [400, 480],
        [
          ["", "2021", "2022"],
          ["Cod", "10", "11"],
          ["Hake", "20", "21"],
        ],
      );
    });
    const second = printed((print) =>
      printRows(print, 60, [400, 480], [...again, ["Ling", "30", "31"], ["Sole", "40", "41"]]),
    );
    const overleaf = (await passagesOf(first, second)).filter(({ page }) => page === 2);
    expect(overleaf.flatMap(({ text }) => cellsIn(text)).at(-1)).toMatchObject({
      text: "41",
      row: "Sole",
      column: "2022",
      caption: "Landings",
      unit: "(in thousands)",
    });
  },
);

test("a sentence that crosses a page is whole, on the page where it begins", async () => {
  const passages = await passagesOf(
    "The ferry was built in 1962 and carried",
    "cars until 1990. It is now a museum.",
  );
  expect(passages).toEqual([
    { page: 1, text: "The ferry was built in 1962 and carried cars until 1990." },
    { page: 2, text: "It is now a museum." },
  ]);
});

test("a table beside a column of prose takes none of its lines", async () => {
  const prose = [
    "The harbour was dredged in the spring and",
    "the quays were then rebuilt by a crew that",
    "came from the towns along the coast, and",
    "it was opened again before the winter.",
  ];
  const rows = ["north", "south", "east", "west"].map((side, at) => [
    `Repairs to the ${side} quay wall`,
    `${at + 1}0`,
    `${at + 1}5`,
  ]);
  const page = printed((print) => {
    printRows(print, 200, [230, 280], rows);
    for (const [down, line] of prose.entries()) print(line, 330, 200 + down * 13);
  });
  expect(await tablesOf(page)).toMatchObject([{ rows }]);
  expect((await passagesOf(page)).at(-1)?.text).toContain(prose.join(" "));
});

test("rows of words belong to the body, before, among and after rows of figures", async () => {
  const rows = [
    ["Hull", "steel", "oak"],
    ["Length (m)", "31.5", "18.0"],
    ["Engine", "diesel", "none"],
    ["Crew", "6", "4"],
    ["Berths", "12", "8"],
    ["Port", "Bergen", "Bodø"],
  ];
  const columns = ["Boat", "Tern", "Skua"];
  expect(
    await tablesOf(printed((print) => printRows(print, 200, [300, 380], [columns, ...rows]))),
  ).toMatchObject([{ columns, rows }]);
});

test("justified prose with wide gaps after its sentences is no table", async () => {
  const lines = [
    ["It rained.", "The river rose over the quay"],
    ["and into the streets of the town.", "Few"],
    ["had seen the like.", "The mayor came"],
    ["by boat, and so did the press.", "It fell"],
  ];
  const page = printed((print) => {
    for (const [down, [start, end]] of lines.entries()) {
      print(start, 72, 200 + down * 11);
      print(end, 245, 200 + down * 11, { align: "right" });
    }
  });
  expect(await tablesOf(page)).toEqual([]);
});

test("every figure lands in its row and column, whichever cells are empty and however they are drawn", async () => {
  const figure = fc
    .integer({ min: -99_999, max: 99_999 })
    .map((n) => (n < 0 ? `(${(-n).toLocaleString("en")})` : n.toLocaleString("en")));
  const row = fc.tuple(
    figure,
    ...[1, 2].map(() =>
      fc.oneof(
        figure,
        fc.constantFrom("", "—"),
        figure.map((text) => `$${text}`),
      ),
    ),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(row, { maxLength: 8 }), fc.boolean(), async (values, byColumn) => {
      const rows = [["1", "2", "3"], ["4", "5", "6"], ...values].map((cells, at) => [
        `Item ${"ABCDEFGHIJ"[at]}`,
        ...cells,
      ]);
      const all = [["", "Plan", "Actual", "Change"], ...rows];
      const page = printed((print) => {
        const only = (column) => all.map((cells) => cells.map((cell, at) => (at === column ? cell : "")));
        for (const part of byColumn ? [0, 1, 2, 3].map(only) : [all])
          printRows(print, 200, [350, 430, 510], part);
      });
      expect(await tablesOf(page)).toMatchObject([{ columns: all[0], rows }]);
    }),
    { seed: 1, numRuns: 25 },
  );
});

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LIMITS } from "../../../lib/contract/limits.js";
import { cellsIn, tablesIn } from "../../../lib/text/table.js";
import { fixture, read, readText } from "./read.js";

describe.each(["xlsx", "ods"])("a workbook saved as %s", async (type) => {
  const { sections, warnings } = await read("download", fixture(`accounts.${type}`));

  test("has its values as displayed, under its title, unit and merged headings", () => {
    expect(sections[0]).toMatchObject({ sheet: "Income", rows: { first: 7, last: 11 } });
    expect(sections[0].text.split("\n").slice(0, 7)).toEqual([
      "Harbour Ltd: income statement",
      "(in thousands of euros)",
      "| | Three months ended June 30 2023 | Three months ended June 30 2022 | Year 2023 | Year 2022 |",
      "| --- | --- | --- | --- | --- |",
      "| Net sales | 3,673 | 3,909 | 14,694 | 14,544 |",
      "| Loss | $(12) | $- | $(1,201) | $4 |",
      "| Margin | 12.3% | 20.0% | 31.0% | 40.0% |",
    ]);
  });

  test("keeps a note and a second table apart from the first", () => {
    expect(sections[1]).toMatchObject({ text: "Source: accounts", rows: { first: 13, last: 13 } });
    expect(sections[2].text).toMatch(/^Staff\n\| Name \| Start \| Zip .*\| Clerk \| 4 Mar 2021 \| 00501 \|/s);
  });

  test("leaves out what is hidden or struck out", () => {
    const text = sections.map(({ text }) => text).join("\n");
    expect(text).toMatch(/\| Total \|[^|]*\| \| 0.3 \| TRUE \|.*\| 60 days \|.*\| a \| c \|/s);
    expect(text).not.toMatch(/Hidden|secret/);
    expect(warnings.filter((warning) => warning.startsWith("Hidden"))).toHaveLength(2);
  });
});

test("a formula that was saved without its result is a warning", async () => {
  expect((await read("a.xlsx", fixture("accounts.xlsx"))).warnings.at(-1)).toMatch(
    /formulas of sheet "Income"/,
  );
});

describe("CSV", () => {
  const tablesOf = async (csv: string) =>
    tablesIn(await readText("a.csv", csv)).map(({ columns, rows }) =>
      [columns, ...rows].map((row) => row.join("/")),
    );

  test.each([
    'Part,Cost\nDeck,"1,5"\nArch,"2,5"',
    'Part, Cost\nDeck, "1,5"\n\nArch, "2,5"\n,\n',
    "Part;Cost\nDeck;1,5\nArch;2,5",
    "Part\tCost\nDeck\t1,5\nArch\t2,5",
    "Part|Cost\nDeck|1,5\nArch|2,5",
    ";Part;Cost;\n;Deck;1,5;\n;Arch;2,5;",
    "sep=:\nPart:Cost\nDeck:1,5\nArch:2,5",
    "```csv\nPart;Cost\nDeck;1,5\nArch;2,5\n```",
  ])("%j is the same table", async (csv) => {
    expect(await readText("a.csv", csv)).toBe(
      "| Part | Cost |\n| --- | --- |\n| Deck | 1,5 |\n| Arch | 2,5 |",
    );
  });

  test("a title is the caption, and a note stands apart", async () => {
    expect(
      (await read("a.csv", "Costs of 2024;\n;\nPart;Cost\nDeck;1,5\nSource: accounts")).sections,
    ).toEqual([
      { text: "Costs of 2024\n| Part | Cost |\n| --- | --- |\n| Deck | 1,5 |", rows: { first: 4, last: 4 } },
      { text: "Source: accounts", rows: { first: 5, last: 5 } },
    ]);
  });

  test.each([
    ["Land,2023,2024\nPeru,5,6", [["Land/2023/2024", "Peru/5/6"]]],
    ["Deck,5\nArch,6", [["/", "Deck/5", "Arch/6"]]],
    ["Part,Note\nDeck,\nArch,", [["Part/Note", "Deck/", "Arch/"]]],
    ["Part\tNote\tCost\nDeck\t\t5\n\tnew\t6", [["Part/Note/Cost", "Deck//5", "/new/6"]]],
    ['Part,Size\nPipe,5" wide\nRod,"two\nlines"', [["Part/Size", 'Pipe/5" wide', "Rod/two lines"]]],
    ['Part,Size\nPipe,"open\nRod,3', [["Part/Size", 'Pipe/"open', "Rod/3"]]],
    ["Area,Term,Cost\nEast,Q1,5\n,Q2,open\n,Q3,6", [["Area/Term/Cost", "East/Q1/5", "/Q2/open", "/Q3/6"]]],
    ["Part,Mass,Cost\n-,kg,$\nDeck,4,5", [["Part/Mass kg/Cost $", "Deck/4/5"]]],
    [",1,2\nSales,4,5", [["/1/2", "Sales/4/5"]]],
    [
      "Sales,,,Staff,\nArea,Sum,,Role,Count\nEast,5,,Cook,2\nWest,6,,Clerk,3",
      [
        ["Area/Sum", "East/5", "West/6"],
        ["Role/Count", "Cook/2", "Clerk/3"],
      ],
    ],
    ["Order,Sum,,City,Tax\nA,5,,Leith,1\nB,6,,Ayr,2", [["Order/Sum/City/Tax", "A/5/Leith/1", "B/6/Ayr/2"]]],
    ["Item,Sign,Price\nTea,$,5", [["Item/Sign/Price", "Tea/$/5"]]],
    [
      ",Sales,,Costs,\n,2023,2024,2023,2024\nPeru,1,2,3,4",
      [["/Sales 2023/Sales 2024/Costs 2023/Costs 2024", "Peru/1/2/3/4"]],
    ],
    [",2023,2024\nSales,1,2\n,,\nCosts,,\nRent,3,4", [["/2023/2024", "Sales/1/2", "Costs//", "Rent/3/4"]]],
    [
      ",2023,2024\nSales,1,2\n,2021,2022\nSales,3,4",
      [
        ["/2023/2024", "Sales/1/2"],
        ["/2021/2022", "Sales/3/4"],
      ],
    ],
  ])("each cell of %j is under its own heading", async (csv, tables) => {
    expect(await tablesOf(csv)).toEqual(tables);
  });

  test("a long table is cut into passages that each have its headings and know their rows", async () => {
    const orders = Array.from({ length: 70_000 }, (_, index) => `${10_002 + index},Leith,${index}.50`);
    const { sections } = await read("a.csv", ["Order,City,Amount", ...orders].join("\n"));
    for (const { text, rows } of sections) {
      const [table] = tablesIn(text);
      expect(text.length).toBeLessThanOrEqual(LIMITS.passageCharacters);
      expect(table.columns).toEqual(["Order", "City", "Amount"]);
      expect([table.rows[0][0], table.rows.at(-1)[0]]).toEqual([
        `${10_000 + rows.first}`,
        `${10_000 + rows.last}`,
      ]);
    }
    expect(sections.flatMap(({ text }) => cellsIn(text))).toHaveLength(140_000);
  });

  test("no cell is lost, whatever the shape", async () => {
    const kind = fc.constantFrom("", "", "word", "figure", "year");
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.array(kind, { minLength: 4, maxLength: 4 }), { maxLength: 9 }),
        async (kinds) => {
          let count = 0;
          const cellOf = (kind: string) =>
            ({ word: `w${++count}x`, figure: `7${count}.5`, year: `${1900 + count}` })[kind] ?? "";
          const grid = [...kinds.map((row) => row.map(cellOf)), ["end", "", "", ""]];
          const text = await readText("a.csv", grid.map((row) => row.join(",")).join("\n"));
          expect(grid.flat().filter((cell) => !text.includes(cell))).toEqual([]);
        },
      ),
      { numRuns: 300 },
    );
  });
});

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cellsIn, statesUnit, tablesIn, writeTable } from "../../../lib/text/table.js";

const income = {
  caption: "Statements of Income",
  unit: "($ in millions)",
  columns: ["", "2022", "2023"],
  rows: [
    ["Net sales", "$14,544", "$14,694"],
    ["Restructuring", "", "(12)"],
  ],
};

describe("a table as text", () => {
  test("has its caption and unit above a pipe table", () => {
    expect(writeTable(income).split("\n")).toEqual([
      "Statements of Income",
      "($ in millions)",
      "| | 2022 | 2023 |",
      "| --- | --- | --- |",
      "| Net sales | $14,544 | $14,694 |",
      "| Restructuring | | (12) |",
    ]);
  });

  test("gives each cell its row, column, caption, unit and place", () => {
    const text = `Sales rose.\n\n${writeTable(income)}\nCosts fell.`;
    const cells = cellsIn(text);
    expect(cells.map(({ start, end }) => text.slice(start, end))).toEqual(["$14,544", "$14,694", "(12)"]);
    expect(cells[2]).toMatchObject({
      row: "Restructuring",
      column: "2023",
      caption: income.caption,
      unit: income.unit,
    });
    expect(text.slice(cells[2].line.start, cells[2].line.end)).toBe("| Restructuring | | (12) |");
  });

  test("reads a table as a model writes it, and takes the unit from the corner", () => {
    expect(cellsIn("$ million | FY23\r\n:-- | --:\r\nEBITDA | 2,018")).toMatchObject([
      { text: "2,018", row: "EBITDA", column: "FY23", caption: "", unit: "$ million" },
    ]);
  });

  test("finds no table in prose with a pipe", () => {
    expect(tablesIn("Home | About\n---\nUse a | b.")).toEqual([]);
  });

  test("reads back whatever it wrote", () => {
    const cell = fc
      .string({ unit: fc.constantFrom(..."a1|\\-: ") })
      .map((text) => text.replace(/ +/g, " ").trim());
    const row = fc.array(cell, { minLength: 3, maxLength: 3 });
    fc.assert(
      fc.property(row, fc.array(row), (columns, rows) => {
        expect(tablesIn(writeTable({ columns, rows }))).toMatchObject([{ columns, rows }]);
      }),
      { seed: 1 },
    );
  });

  test.each([
    ["(In thousands, except per share data)", true],
    ["(Millions)", true],
    ["£m", true],
    ["(in tonnes)", true],
    ["Sales of $5 million", false],
    ["(Unaudited)", false],
  ])("knows whether %s states a unit", (line, states) => {
    expect(statesUnit(line)).toBe(states);
  });
});

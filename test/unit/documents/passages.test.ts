import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LIMITS } from "../../../lib/contract/limits.js";
import { splitIntoPassages, textOf } from "../../../lib/documents/passages.js";
import { cellsIn, writeTable } from "../../../lib/text/table.js";

const sentences = (count: number) => "The bridge carries eight lanes of traffic today. ".repeat(count).trim();
const split = (...paragraphs: string[]) =>
  splitIntoPassages([{ text: paragraphs.join("\n\n") }]).map(({ text }) => text);

describe("splitIntoPassages", () => {
  test("gives each ordinary paragraph a passage of its own", () => {
    const paragraphs = [sentences(9), sentences(10), "桥梁于一九三二年通车。".repeat(12), sentences(30)];
    expect(split(...paragraphs)).toEqual(paragraphs);
  });

  test("joins short paragraphs, and keeps a caption with what follows", () => {
    expect(split(sentences(3), sentences(4))).toHaveLength(1);
    expect(split(sentences(10), "Costs", sentences(11))).toEqual([
      sentences(10),
      `Costs\n\n${sentences(11)}`,
    ]);
  });

  test("splits a long paragraph evenly, where sentences end", () => {
    expect(split(sentences(32))).toEqual([sentences(16), sentences(16)]);
  });

  test("never joins across a page or a heading", () => {
    const sections = [
      { text: "One.", page: 1, heading: "A" },
      { text: "Two.", page: 2, heading: "A" },
      { text: "Three.", page: 2, heading: "B" },
    ];
    expect(splitIntoPassages(sections)).toEqual(sections);
  });

  test("loses nothing, cuts no character in half and keeps to the limit", () => {
    const unit = fc.constantFrom("word ", "End. ", "\n", "\n\n", " ", "x", "😀", "字", "。", "\u0301", "𝅥");
    const stretch = fc
      .tuple(unit, fc.oneof(fc.nat(5), fc.nat(2_000)))
      .map(([text, times]) => text.repeat(times));
    fc.assert(
      fc.property(fc.array(stretch, { maxLength: 8 }), (stretches) => {
        const passages = split(stretches.join(""));
        expect(passages.join("").replace(/\s/g, "")).toBe(stretches.join("").replace(/\s/g, ""));
        for (const passage of passages) {
          expect(passage).toMatch(/^\S/);
          expect(passage).not.toMatch(/\p{Surrogate}/u);
          expect(passage.length).toBeLessThanOrEqual(LIMITS.passageCharacters);
        }
      }),
      { seed: 1, numRuns: 100 },
    );
  });
});

test("a heading that does not fit before its paragraph makes no passage of its own", () => {
  const paragraph = "word ".repeat(299).trim();
  const passages = splitIntoPassages([{ page: 1, heading: "Report › Costs", text: `Costs\n\n${paragraph}` }]);
  expect(passages.map(({ text }) => text)).toEqual([paragraph]);
});

test("textOf shows each heading once", () => {
  const text = textOf([
    { heading: "Report › Costs", text: "One." },
    { heading: "Report › Costs", text: "Two." },
    { heading: "Report › Risks", text: "Three." },
    { heading: "Annex", text: "Annex\n\nFour.", page: 1 },
  ]);
  expect(text.split("\n\n")).toEqual([
    "Report",
    "Costs",
    "One.",
    "Two.",
    "Risks",
    "Three.",
    "Annex",
    "Four.",
  ]);
});

describe("a table's passages", () => {
  const cellsOf = (texts) =>
    texts.flatMap(cellsIn).map(({ text, row, column, caption, unit }) => [text, row, column, caption, unit]);

  test.each([
    ["long", 400, 3],
    ["wide", 3, 300],
  ])("keep every cell of a %s table with its row, column, caption and unit", (_, height, width) => {
    const across = (name) => Array.from({ length: width }, (_, column) => `${name} ${column}`);
    const rows = Array.from({ length: height }, (_, row) => across(`Row ${row}`));
    const text = writeTable({ caption: "Stock", unit: "(in thousands)", columns: across("Column"), rows });
    const passages = splitIntoPassages([{ text }]).map((passage) => passage.text);
    expect(Math.max(...passages.map(({ length }) => length))).toBeLessThanOrEqual(1_500);
    expect(cellsOf(passages)).toEqual(cellsOf([text]));
  });
});

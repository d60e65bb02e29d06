import { expect, test } from "vitest";
import { outlineByHeadings } from "../../../../lib/answers/quoting/headings.js";

function titlesFor(question: string, sections: [string, number][], found = []) {
  const passages = sections.map(([path, prose], position) => ({
    position,
    prose,
    headings: path.split(" › "),
  }));
  const { outline } = outlineByHeadings({ question, language: "en" }, [passages], found);
  return outline.map(({ title }) => title);
}

test("a short document gives its main headings, after a question for a fact", () => {
  const sections = [
    ["Bridge › Cost", 90],
    ["Bridge › Traffic › Cars", 90],
  ];
  expect(titlesFor("Report on the bridge", sections)).toEqual(["Cost", "Traffic"]);
  expect(titlesFor("Who built it?", sections)).toEqual(["Who built it?", "Cost", "Traffic"]);
  expect(titlesFor("Report on the bridge", [])).toEqual(["Report on the bridge"]);
});

test("a long one gives the sections that are long or bear on the question, by their nearest titles", () => {
  const notes = Array.from({ length: 12 }, (_, n) => [`Annex ${n}`, 1_000 + n]);
  const sections = [
    ["Forward-Looking Statements", 9_000],
    ["OTHER › ITEM 1A. Risk Factors › We may lose members if our prices are raised.", 400],
    ["Results › Cartons › Three months ended June 30, 2023", 5_000],
    ["Liquidity", 400],
    ...notes,
  ];
  expect(titlesFor("Report on the risks", sections, [{ title: "a.pdf", heading: "Liquidity" }])).toEqual([
    "Risk Factors",
    "Cartons",
    "Liquidity",
    ...notes.slice(-5).map(([title]) => title),
  ]);
});

import { expect, it } from "vitest";
import { outlineText, parseOutline } from "../../../cli/input/outline.js";

const OUTLINE = [
  { title: "Costs: 2023", question: "What did it cost?" },
  { title: "C#", question: "# of users?" },
];

it("reads what it writes, and the API's JSON", () => {
  expect(parseOutline(outlineText(OUTLINE), "a.md")).toEqual(OUTLINE);
  expect(parseOutline(JSON.stringify(OUTLINE), "a.json")).toEqual(OUTLINE);
});

it("joins a question's lines, and researches a bare heading by its title", () => {
  expect(parseOutline("# Debt\r\n\r\nHow much\r\nis owed?\r\n## Dividends\r\n", "a.md")).toEqual([
    { title: "Debt", question: "How much is owed?" },
    { title: "Dividends", question: "Dividends" },
  ]);
});

it.each([
  ["Debt", "a.md must begin with a section"],
  ['[{"title": "Debt"}]', "a.md, section 1: the question is missing"],
  ["[1,", "a.md is not valid JSON"],
])("refuses %s", (text, message) => {
  expect(() => parseOutline(text, "a.md")).toThrow(message);
});

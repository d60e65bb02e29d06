import { expect, test } from "vitest";
import { glossesOf, statementTitled } from "../../../lib/retrieval/glossary.js";
import { gistOf } from "../../../lib/retrieval/index-terms.js";
import { steeringOf, withPlainYears } from "../../../lib/retrieval/steering.js";

test.each([
  ["FY22 and FY2023", "fiscal 2022 and fiscal 2023"],
  ["Q2'2023, Q22023 or 2023Q2", "Q2 2023, Q2 2023 or 2023 Q2"],
])("writes the years of %j as tables do", (question, plain) => {
  expect(withPlainYears(question)).toBe(plain);
});

test.each([
  ["What did Best Buy earn?", [1, 1, 0.25]],
  ["What did Best Buy's shops earn in FY23?", [0.75, 1, 0.25]],
  ["What does nike 2021.pdf say of Best Buy?", [0.25, 0.25, 1]],
  ["What is the best buy?", [1, 1, 1]],
])("%j steers towards the documents that it names", (question, factors) => {
  const documents = ["BESTBUY_2022.pdf", "BESTBUY_2023.pdf", "Nike 2021.pdf"].map((title) => ({
    id: title,
    title,
  }));
  expect([...steeringOf(question, documents).factors.values()]).toEqual(factors);
});

test("a question's first word names no document", () => {
  const documents = ["What we know.pdf", "Plan.pdf"].map((title) => ({ id: title, title }));
  expect([...steeringOf("What is the budget?", documents).factors.values()]).toEqual([1, 1]);
});

test("reads the longest term of accounting, and a ratio's inputs", () => {
  expect(glossesOf("What was the cost of revenues?").map(({ asked }) => asked)).toEqual(["cost of revenues"]);
  const [ratio] = glossesOf("Is ROA rising?");
  expect(ratio?.inputs.map(([name]) => name)).toEqual(["net income", "total assets"]);
});

test.each([
  ["Acme, Inc. Condensed Consolidated Statements of Operations", 0],
  ["Group statement of financial position", 1],
  ["Consolidated Statements of Comprehensive Income", -1],
  ["Selected income statement data", -1],
  ["The balance sheet holds the following:", -1],
])("%j is statement %i", (title, statement) => {
  expect(statementTitled(title)).toBe(statement);
});

test("a model of meaning is shown a table's words without its figures", () => {
  const passage = "It rose.\n\nCatch\n| Port | 2021 |\n| --- | --- |\n| Bergen | 12.5 |\n\nAnd fell.";
  expect(gistOf(passage)).toBe("It rose.\n\nCatch; Bergen; Port\n\nAnd fell.");
});

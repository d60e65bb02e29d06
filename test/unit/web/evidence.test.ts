import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Claim } from "../../../client/index.js";
import { withVerdicts } from "../../../web/text/copied.js";
import { correctionsOf } from "../../../web/text/corrections.js";
import { findOnPage } from "../../../web/text/find-on-page.js";
import { highlightsIn, partsOf, quoteOfInput } from "../../../web/text/quotes.js";
import { claim } from "./samples.js";

const ROW = "| Net sales | $14,544 | $14,694 |";
const passage = `Sales grew.\n\nIncome\n($ million)\n| | 2022 | 2023 |\n| --- | --- | --- |\n${ROW}\n| Tax | 300 | 193 |`;
const source = { n: 1, kind: "document", title: "report.pdf", page: 8, passage } as const;

describe("a quote in its passage", () => {
  test.each<[Partial<Claim>, string[]]>([
    [{ text: "Net sales were $14,694 million." }, ["2023"]],
    [{ text: "Net sales were $14.5 billion." }, ["2022"]],
    [{ text: "Sales in 2023 were $14,544 million.", cell: "Net sales, 2023: $14,694 million" }, ["2023"]],
    [{ text: "Sales rose 1%.", calculation: "14,694 / 14,544 - 1 = 1.03%" }, ["2022", "2023"]],
    [{ text: "Sales are reported." }, []],
  ])("%j is about the cells of %j", (fields, columns) => {
    const { cells } = highlightsIn(source, { ...claim(ROW), ...fields });
    expect(cells.map(({ column }) => column)).toEqual(columns);
  });

  test("an input is found whatever its scale, and a constant is not", () => {
    const found = ["14,694", "14694000000", "100", "14"].map(
      (input) => quoteOfInput(claim(ROW), input)?.quote,
    );
    expect(found).toEqual([ROW, ROW, undefined, undefined]);
  });

  test("an excerpt keeps whole words around its quote, and leaves out what is not quoted", () => {
    const [runs] = partsOf("one two three QUOTE four five six", [{ start: 14, end: 19 }], 8);
    expect(runs).toMatchObject([{ text: "…three " }, { text: "QUOTE", isQuoted: true }, { text: " four…" }]);
    expect(partsOf(passage, highlightsIn(source, claim(ROW)).quotes, 8)).toMatchObject([
      { caption: "Income" },
    ]);
  });

  test("with no limit no text is lost, however the quotes overlap", () => {
    const extent = fc.record({ start: fc.nat(30), end: fc.nat(30) });
    fc.assert(
      fc.property(fc.stringMatching(/^[a-z][a-z .]*$/), fc.array(extent), (text, quotes) => {
        const runs = partsOf(text, quotes, Number.POSITIVE_INFINITY).flat();
        expect(runs.map((run) => run.text).join("")).toBe(text);
      }),
    );
  });
});

describe("a quote on its page", () => {
  const marked = (page: [string, number, number][], quote: string) => {
    const found = findOnPage(
      page.map(([text, x, y]) => ({ text, x, y })),
      quote,
      [],
    );
    return found.quote.map(({ index, start, end }) => page[index][0].slice(start, end));
  };

  test("is found across lines, hyphens and ligatures", () => {
    const page = [
      ["So. The ﬁnal pay-", 0, 20],
      ["ment was late. Then", 0, 10],
    ];
    expect(marked(page, "The final payment was late.")).toEqual(["The ﬁnal pay", "ment was late"]);
  });

  test("is found in a table that is drawn column by column", () => {
    const page = [
      ["Net sales", 0, 20],
      ["Tax", 0, 10],
      ["14,544", 50, 20],
      ["300", 50, 10],
      ["($14,694)", 90, 21],
    ];
    expect(marked(page, ROW)).toEqual(["Net sales", "14,544", "($14,694)"]);
  });

  test("is not made up from stray words", () => {
    expect(
      marked(
        [["The bridge cost little, and the tunnel more.", 0, 0]],
        "The bridge cost 640 million euros in all.",
      ),
    ).toEqual([]);
  });
});

test("a revision's corrections put changed figures first, and pass over new sentences and citations", () => {
  const corrections = correctionsOf(
    "It opened late in May [1]. It is long [2]. It cost 4.6 million euros.",
    "It cost **6.4** million euros. It is long [1]. It opened late in June. Nobody knows why.",
  );
  const changes = corrections.map(({ edits }) =>
    edits.filter(({ change }) => change).map(({ text }) => text),
  );
  expect(changes).toEqual([
    ["4.6", "6.4"],
    ["May", "June"],
  ]);
});

test("a copy keeps its Markdown, and every doubt, also one that was only spoken", () => {
  const text = "## Sales\n\n- **Up** a lot. [1]\n    1. Truly so.\n\n| a | b |\n| --- | --- |\n| c | 1 |";
  const doubted = (words: string): Claim => ({
    text: words,
    verdict: "unsupported",
    source: null,
    quote: null,
  });
  const doubt = "(Unsupported: no source was found to say this.)";
  expect(
    withVerdicts({
      text,
      claims: [doubted("Truly so."), doubted("Aloud.")],
      sources: [source],
      outcome: "Not validated",
    }),
  ).toBe(
    `${text.replace("so.", `so. ${doubt}`)}\n\nAlso in doubt: Aloud. ${doubt}\n\nCheck: Not validated.\n\n[1] report.pdf, Page 8`,
  );
});

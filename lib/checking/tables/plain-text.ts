import { type Cell, statesUnit } from "../../text/table.js";
import type { Span } from "../quote.js";

const YEAR = String.raw`(?:\p{Lu}\p{Ll}+\.? \d\d?,\s+|FY ?|Fiscal )?\b(?:19|20)\d\d\b`;
const YEARS = new RegExp(String.raw`${YEAR}(?:\s+${YEAR}(?! vs)){1,15}`, "gu");
const LONGEST_LABEL = 120;

/** The cells of tables that have lost their rules, as in text copied from a PDF: a label, then its amounts. */
export function cellsInPlainText(text: string): Cell[] {
  // In "2022 2021 2022 vs. 2021" the columns are the first two.
  const headings = [...text.matchAll(YEARS)].filter(
    ({ index }) => !/\bvs\.? $/.test(text.slice(Math.max(0, index - 5), index)),
  );
  const units = [...text.matchAll(/\([^()]{3,150}\)|^[^\n(]+$/gm)].filter(([line]) => statesUnit(line));
  return runsOfAmounts(text).flatMap((run) => {
    const [{ start: first } = { start: 0 }] = run;
    const heading = headings.findLast(({ index }) => index <= first);
    const headingEnd = (heading?.index ?? 0) + (heading?.[0].length ?? 0);
    const lead = text.slice(Math.max(0, first - LONGEST_LABEL - 80), first).trimEnd();
    const row = lead.slice(lead.lastIndexOf("\n") + 1).trim();
    if (first < headingEnd || !/\p{L}/u.test(row) || row.length > LONGEST_LABEL || /\p{Ll}{3}\. /u.test(row))
      return [];

    const years = Array.from(heading?.[0].matchAll(new RegExp(YEAR, "gu")) ?? [], ([year]) =>
      year.replace(/\s+/g, " "),
    );
    // Columns such as "Change" may follow the years. Any other count leaves the columns unknown.
    const goesOn = /^[ \t]+\S/.test(text.slice(headingEnd, headingEnd + 40));
    const columns = years.length === run.length || (goesOn && years.length < run.length) ? years : [];
    const line = { start: text.lastIndexOf(row, first), end: run.at(-1)?.end ?? first };
    const unit = units.findLast(({ index }) => index < first)?.[0].trim() ?? "";
    return run.map((span, index) => ({
      ...span,
      text: text.slice(span.start, span.end).replace(/\s+/g, ""),
      row,
      column: columns[index] ?? "",
      caption: "",
      unit,
      line,
    }));
  });
}

/** Two or more amounts with only space between them, up to the end of a line. */
function runsOfAmounts(text: string): Span[][] {
  const runs: Span[][] = [];
  const amount =
    /(?<!\S)(?:[$€£¥]\s{0,20})?\(?[$€£¥]?(?:[-−]?\d(?:[\d,.]{0,20}\d)?|[-–—])\)?(?:\s?%)?\)?(?!\S)/g;
  for (const { 0: written, index: start } of text.matchAll(amount)) {
    const last = runs.at(-1)?.at(-1);
    const span = { start, end: start + written.length };
    if (last && !text.slice(last.end, start).trim()) runs.at(-1)?.push(span);
    else runs.push([span]);
  }
  const textOf = (run: Span[]): string => text.slice(run[0]?.start, run.at(-1)?.end);
  return runs
    .map((run) =>
      run.slice(0, run.findLastIndex(({ end }) => /^[ \t]*(?:\r?\n|$)/.test(text.slice(end, end + 80))) + 1),
    )
    .map((run) => (/^(?:19|20)\d\d\s+(?!(?:19|20)\d\d\b)/.test(textOf(run)) ? run.slice(1) : run))
    .filter((run) => run.length > 1 && !/^\d{1,3}(?: \d{3})+$/.test(textOf(run)));
}

import { type Cell, statesUnit } from "../text/table.js";
import { type Figure, isPercent, times } from "./figures/figure.js";
import { figuresIn } from "./figures/read.js";
import type { Span } from "./quote.js";
import { type Mention, periodIn, readStatement } from "./statement.js";

/** A cell's figure, with its table's unit applied. Its `terms` are its row's. */
export interface CellValue extends Mention {
  cell: Cell;
  /** The figure as the table prints it. */
  printed: Figure;
  /** False where the table names no scale, which may then stand on another page. */
  isScaled: boolean;
  columnTerms: string[];
}

const AMOUNT = /^[$€£¥]?\s*\(?[$€£¥]?\s*(?:[-−]?\d[\d,.]*|[-–—])\s*%?\)?\s*%?$/;
const PER_SHARE = /\bper (?:\w+ ){0,2}share\b|\bEPS\b/i;
const SCALES: [number, RegExp][] = [
  [1e3, /\b(?:thousands?|tausend|tsd|milliers)\b|\b000s?\b|\p{Sc} ?k\b/iu],
  [1e6, /\b(?:millions?|millionen|millones|mio)\b|(?:\p{Sc}|USD|EUR|GBP) ?mm?\b/iu],
  [1e9, /\b(?:billions?|bn|mrd)\b/i],
];
const YEAR = String.raw`(?:\p{Lu}\p{Ll}+\.? \d\d?,\s+|FY ?|Fiscal )?\b(?:19|20)\d\d\b`;
const YEARS = new RegExp(String.raw`${YEAR}(?:\s+${YEAR}(?! vs)){1,15}`, "gu");
const LONGEST_LABEL = 120;

export function valuesOfCell(cell: Cell, language: string): CellValue[] {
  const { text, row, column, unit, caption } = cell;
  const label = {
    cell,
    terms: [...readStatement(row, language).terms],
    columnTerms: [...readStatement(column, language).terms],
  };
  const dated = periodIn(`${column} ${row}`, language);
  const ofTable = periodIn(caption, language);
  const period = { ...dated, months: periodIn(column, language).months ?? dated.months ?? ofTable.months };
  const common = { ...label, period, hasOwnPeriod: true };
  if (!AMOUNT.test(text)) {
    const { mentions } = readStatement(text, language);
    return mentions.map((mention) => ({ ...mention, ...common, printed: mention.figure, isScaled: true }));
  }

  const isShare = text.includes("%") || (/%|\bpercent/i.test(`${row} ${column}`) && !/\p{Sc}/u.test(text));
  const currency = isShare ? "" : (/\p{Sc}/u.exec(text)?.[0] ?? "");
  // A dash is nil, and brackets are a minus.
  const digits = /\d[\d,.]*/.exec(text)?.[0] ?? "0";
  const [read] = figuresIn(`${currency}${digits}${isShare ? "%" : ""}`, language);
  if (!read) return [];
  const printed = times(read, /[-−(]/.test(text) ? -1 : 1);
  const isUnscaled = isPercent(read) || (PER_SHARE.test(`${row} ${column}`) && digits.includes("."));
  const scale = isUnscaled ? 1 : [row, column, unit].map(scaleIn).find(Boolean);
  const figure = scale ? { ...times(printed, scale), scale, kind: read.unit ? read.kind : "count" } : printed;
  return [{ ...common, figure, printed, isScaled: scale !== undefined, text, before: "", after: "" }];
}

/** "Net sales, 2023: $14,694 million". It has no word of its own, so it serves in any language. */
export function describeCell({ cell: { row, column, text }, figure }: CellValue): string {
  const scale = { 1e3: " thousand", 1e6: " million", 1e9: " billion" }[figure.scale];
  const isBare = AMOUNT.test(text);
  const amount = isBare ? text.replace(/\s/g, "").replace(/^(\p{Sc}?)\((.*)\)/u, "-$1$2") : text;
  return `${[row, column].filter(Boolean).join(", ")}: ${amount}${(isBare && scale) || ""}`;
}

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

/** "In millions, except shares in thousands" is in millions. */
function scaleIn(text: string): number | undefined {
  const found = SCALES.map(([scale, words]) => ({ scale, at: text.search(words) })).filter(
    ({ at }) => at >= 0,
  );
  return found.toSorted((a, b) => a.at - b.at)[0]?.scale;
}

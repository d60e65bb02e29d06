import type { Claim, Source } from "../../client/index.js";
import { type Cell, cellsIn, type Extent, type FoundTable, tablesIn } from "../../lib/text/table.js";

export const NUMBER = /\d+(?:[.,]\d+)*/g;

export interface Quote {
  source: number;
  quote: string;
}

/** What to highlight in a passage: the quotes and, where they are rows of a table, the cells at issue. */
export interface Highlights {
  quotes: Extent[];
  cells: Cell[];
}

export function quotesOf({ quotes, source, quote }: Claim): Quote[] {
  return quotes ?? (source !== null && quote ? [{ source, quote }] : []);
}

/** With `input`, only the quote and the cell that give that figure of the claim's calculation. */
export function highlightsIn({ n, passage }: Source, claim?: Claim, input?: string): Highlights {
  const quotes = (claim ? quotesOf(claim) : [])
    .filter(({ source, quote }) => source === n && passage.includes(quote))
    .filter(({ quote }) => !input || hasFigure(quote, input))
    .map(({ quote }) => ({ start: passage.indexOf(quote), end: passage.indexOf(quote) + quote.length }))
    .sort((a, b) => a.start - b.start);
  const quoted = cellsIn(passage).filter((cell) => quotes.some((quote) => overlap(quote, cell)));
  return { quotes, cells: claim ? cellsAtIssue(quoted, claim, input) : [] };
}

function cellsAtIssue(cells: Cell[], claim: Claim, input?: string): Cell[] {
  if (input) return cells.filter(({ text }) => hasFigure(text, input));
  const named = cells.filter(({ row, column }) =>
    claim.cell?.startsWith(`${[row, column].filter(Boolean).join(", ")}:`),
  );
  if (named.length > 0) return named;
  const figures = `${claim.text} ${claim.calculation ?? ""}`.match(NUMBER) ?? [];
  const exact = cells.filter(({ text }) => figures.some((figure) => hasFigure(text, figure)));
  return exact.length > 0
    ? exact
    : cells.filter(({ text }) => figures.some((figure) => roundsTo(text, figure)));
}

/** The quote that gives an input of a calculation, if any does: a constant such as 100 has none. */
export function quoteOfInput(claim: Claim, input: string): Quote | undefined {
  const quotes = quotesOf(claim);
  return (
    quotes.find(({ quote }) => quote.match(NUMBER)?.some((number) => number === input)) ??
    quotes.find(({ quote }) => hasFigure(quote, input))
  );
}

/** A table's unit or a word such as "million" may stand apart, so large figures match whatever their scale. */
function hasFigure(text: string, figure: string): boolean {
  const [written, digits] = [figure.replaceAll(",", ""), significant(figure)];
  const mayBeScaled = digits.length > 2 || /000$/.test(written);
  return (text.match(NUMBER) ?? []).some(
    (number) => number.replaceAll(",", "") === written || (mayBeScaled && significant(number) === digits),
  );
}

/** 14,694 rounds to the 14.7 of "$14.7 billion". */
function roundsTo(text: string, figure: string): boolean {
  const digits = significant(figure);
  return digits.length > 1 && Number(`0.${significant(text)}`).toFixed(digits.length) === `0.${digits}`;
}

function significant(figure: string): string {
  return figure.replace(/\D/g, "").replace(/^0+|0+$/g, "");
}

export function overlap(a: Extent, b: Extent): boolean {
  return a.start < b.end && b.start < a.end;
}

export interface Run {
  text: string;
  isQuoted: boolean;
}

/** A passage as its tables and the text around them. With a finite `context`, only what is near a quote. */
export function partsOf(passage: string, quotes: Extent[], context: number): (Run[] | FoundTable)[] {
  const isWanted = (extent: Extent): boolean =>
    passage.slice(extent.start, extent.end).trim() !== "" &&
    (!Number.isFinite(context) || quotes.length === 0 || quotes.some((quote) => overlap(quote, extent)));
  const parts: (Run[] | FoundTable)[] = [];
  let start = 0;
  for (const table of [...tablesIn(passage), null]) {
    const text = { start, end: table?.start ?? passage.length };
    if (isWanted(text)) parts.push(shortened(runsOf(passage, text, quotes), context));
    if (table && isWanted(table)) parts.push(table);
    start = table?.end ?? start;
  }
  return parts;
}

function runsOf(passage: string, extent: Extent, quotes: Extent[]): Run[] {
  const runs: Run[] = [];
  let done = extent.start;
  const takeUpTo = (end: number, isQuoted: boolean): void => {
    if (end > done) runs.push({ text: passage.slice(done, end), isQuoted });
    done = Math.max(done, end);
  };
  for (const { start, end } of quotes.filter((quote) => overlap(quote, extent))) {
    takeUpTo(start, false);
    takeUpTo(Math.min(end, extent.end), true);
  }
  takeUpTo(extent.end, false);
  return runs;
}

/** Keeps about `context` characters before the first quote and after the last, in whole words. */
function shortened(runs: Run[], context: number): Run[] {
  return runs.map((run, index) => {
    const characters = [...run.text];
    if (run.isQuoted || runs.length === 1 || characters.length <= context) return run;
    const [head, tail] = [characters.slice(0, context).join(""), characters.slice(-context).join("")];
    if (index === 0) return { ...run, text: `…${tail.slice(tail.indexOf(" ") + 1)}` };
    return index === runs.length - 1 ? { ...run, text: `${head.replace(/ \S*$/, "")}…` } : run;
  });
}

import { CsvError, type Options, parse } from "csv-parse/sync";
import type { Block } from "../outline.js";
import { couldBeHeader, describeRows, type Row } from "./table.js";

/** A comma comes last, because it is also a decimal sign and common in prose. */
const DELIMITERS = ["\t", ";", "|", ","];
const SAMPLE_ROWS = 200;
const TITLE_ROWS = 20;

export function csvBlocks(text: string): Block[] {
  // Excel's way to name the delimiter.
  const [hint = "", named] = /^"?sep=(.)"?\n/i.exec(text) ?? [];
  // A table copied from a chat keeps its code fence.
  const body = text.slice(hint.length).replace(/^```\w*$/gm, "");
  const delimiter = named ?? likeliestDelimiter(body);
  if (!delimiter) return body.split("\n").map((line) => ({ text: rowsOf(line, "\0").join() }));

  const rows = rowsOf(body, delimiter);
  const start = tableStart(rows);
  const first = rows[start] ?? [];
  const titles = rows.slice(0, start).map((row) => row.filter(Boolean).join(`${delimiter} `));
  const lines = couldBeHeader(first)
    ? describeRows(rows.slice(start + 1), first)
    : describeRows(rows.slice(start));
  return [...titles, ...lines].map((line) => ({ text: line }));
}

/** The delimiter that cuts the most rows into one same number of cells. */
function likeliestDelimiter(text: string): string | undefined {
  const [best] = DELIMITERS.map((delimiter) => ({
    delimiter,
    ...commonestWidth(rowsOf(text.slice(0, 1_000_000), delimiter, SAMPLE_ROWS)),
  }))
    .filter(({ share }) => share >= 1 / 3)
    .sort((a, b) => b.share - a.share || b.width - a.width);
  return best?.delimiter;
}

function commonestWidth(rows: readonly Row[]): { width: number; share: number } {
  const counts = new Map<number, number>();
  for (const { length } of rows) if (length > 1) counts.set(length, (counts.get(length) ?? 0) + 1);
  const [width, count] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [1, 0];
  return { width, share: count / rows.length };
}

/** Titles and notes above a table fill fewer cells than its rows do. */
function tableStart(rows: readonly Row[]): number {
  const filled = rows.slice(0, SAMPLE_ROWS).map((row) => row.filter(Boolean));
  const { width } = commonestWidth(filled);
  // A header may leave its first cell blank, above the rows' labels.
  const spans = (row: Row): boolean =>
    row.filter(Boolean).length + (row[0] ? 0 : 1) >= Math.max(2, width * 0.7);
  return Math.max(0, rows.slice(0, TITLE_ROWS).findIndex(spans));
}

function rowsOf(text: string, delimiter: string, to?: number): Row[] {
  const options: Options = {
    delimiter,
    to,
    relax_column_count: true,
    relax_quotes: true,
    record_delimiter: "\n",
  };
  return parseLeniently(text, options)
    .map((row) => row.map((cell) => cell.replace(/\s+/g, " ").trim()))
    .filter((row) => row.some(Boolean));
}

/** Tries spaces around quoted cells, then text after a quote, then quotes that never close. */
function parseLeniently(text: string, options: Options): string[][] {
  for (const trim of [true, false]) {
    try {
      return parse(text, { ...options, trim });
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
    }
  }
  return parse(text, { ...options, quote: false });
}

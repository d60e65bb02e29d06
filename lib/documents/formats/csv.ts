import { CsvError, type Options, parse } from "csv-parse/sync";
import type { Block } from "../outline.js";
import { refusals } from "../refusals.js";
import { couldBeHeader, describeRow, emptyColumns, type Row } from "./table.js";

/** A comma comes last, because it is also a decimal sign and common in prose. */
const DELIMITERS = ["\t", ";", "|", ","];
const NO_DELIMITER = "\0";
/** Spaces around quoted cells, then text after a quote, then quotes that never close. */
const DIALECTS: Options[] = [{ trim: true }, {}, { quote: false }];
const LENIENT: Options = { relax_column_count: true, relax_quotes: true, record_delimiter: "\n" };
const SAMPLE_ROWS = 200;
const TITLE_ROWS = 20;

export function csvBlocks(text: string): Block[] {
  // Excel's way to name the delimiter.
  const [hint = "", named] = /^"?sep=(.)"?\n/i.exec(text) ?? [];
  // A table copied from a chat keeps its code fence.
  const body = text.slice(hint.length).replace(/^```\w*$/gm, "");
  const delimiter = named ?? likeliestDelimiter(body);
  const lines = delimiter ? tableLines(body, delimiter) : mapRows(body, NO_DELIMITER, (row) => row.join());
  return lines.map((line) => ({ text: line }));
}

function tableLines(text: string, delimiter: string): string[] {
  const sample = sampleOf(text, delimiter);
  const start = tableStart(sample);
  const first = sample[start] ?? [];
  const header = couldBeHeader(first) ? first : [];
  return mapRows(text, delimiter, (row, index) => {
    if (index < start) return row.filter(Boolean).join(`${delimiter} `);
    const isHeader = index === start && header.length > 0;
    return isHeader ? emptyColumns(sample.slice(start + 1), header) : describeRow(row, header);
  });
}

/** The delimiter that cuts the most rows into one same number of cells. */
function likeliestDelimiter(text: string): string | undefined {
  const [best] = DELIMITERS.map((delimiter) => ({
    delimiter,
    ...commonestWidth(sampleOf(text, delimiter)),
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
  const filled = rows.map((row) => row.filter(Boolean));
  const { width } = commonestWidth(filled);
  // A header may leave its first cell blank, above the rows' labels.
  const spans = (row: Row): boolean =>
    row.filter(Boolean).length + (row[0] ? 0 : 1) >= Math.max(2, width * 0.7);
  return Math.max(0, rows.slice(0, TITLE_ROWS).findIndex(spans));
}

function sampleOf(text: string, delimiter: string): Row[] {
  return mapRows(text, delimiter, (row) => row, SAMPLE_ROWS);
}

/** Converts each row that is not blank as it is parsed, so a large file's cells are never all held at once. */
function mapRows<T>(
  text: string,
  delimiter: string,
  convert: (row: Row, index: number) => T,
  to?: number,
): T[] {
  for (const dialect of DIALECTS) {
    const converted: T[] = [];
    const on_record = (cells: string[]): null => {
      const row = cells.map((cell) => cell.replace(/\s+/g, " ").trim());
      if (row.some(Boolean)) converted.push(convert(row, converted.length));
      return null;
    };
    try {
      parse(text, { ...LENIENT, ...dialect, delimiter, to, on_record });
      return converted;
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
    }
  }
  throw refusals.damaged("CSV");
}

import { CsvError, type Options, parse } from "csv-parse/sync";
import type { ReadFile } from "../reader.js";
import { refusals } from "../refusals.js";
import { couldBeHeadings } from "./grid.js";
import { sectionsOfGrid } from "./sheet.js";

type Row = string[];

/** A comma comes last, because it is also a decimal sign and common in prose. */
const DELIMITERS = ["\t", ";", "|", ","];
const NO_DELIMITER = "\0";
/** Spaces around quoted cells, then text after a quote, then quotes that never close. */
const DIALECTS: Options[] = [{ trim: true }, {}, { quote: false }];
const LENIENT: Options = { relax_column_count: true, relax_quotes: true, record_delimiter: "\n" };
const SAMPLE_ROWS = 200;

export function readCsv(text: string): ReadFile {
  // Excel's way to name the delimiter.
  const [hint = "", named] = /^"?sep=(.)"?\n/i.exec(text) ?? [];
  // A table copied from a chat keeps its code fence.
  const body = text.slice(hint.length).replace(/^```\w*$/gm, "");
  const delimiter = named ?? likeliestDelimiter(body);
  const rows = rowsOf(body, delimiter ?? NO_DELIMITER);
  // Unlike other tables, one in a CSV file nearly always has headings.
  const first = rows.findIndex((row) => row.filter(Boolean).length > 1);
  const headingRows = couldBeHeadings(rows[first] ?? []) ? first + 1 : 0;
  return { sections: sectionsOfGrid(rows, (index) => index + 1, headingRows), pages: null, warnings: [] };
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

function sampleOf(text: string, delimiter: string): Row[] {
  return rowsOf(text, delimiter, SAMPLE_ROWS).filter((row) => row.some(Boolean));
}

function rowsOf(text: string, delimiter: string, to?: number): Row[] {
  const on_record = (cells: Row): Row => cells.map((cell) => cell.trim());
  for (const dialect of DIALECTS) {
    try {
      return parse(text, { ...LENIENT, ...dialect, delimiter, to, on_record });
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
    }
  }
  throw refusals.damaged("CSV");
}

import { CsvError, type Options, parse } from "csv-parse/sync";
import type { Section } from "../../contract/document.js";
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
const BATCH_CELLS = 200_000;
const SAMPLE_ROWS = 200;

export function readCsv(text: string): ReadFile {
  // Excel's way to name the delimiter.
  const [hint = "", named] = /^"?sep=(.)"?\n/i.exec(text) ?? [];
  // A table copied from a chat keeps its code fence.
  const body = text.slice(hint.length).replace(/^```\w*$/gm, "");
  const delimiter = named ?? likeliestDelimiter(body);
  const sections = parseRows(body, delimiter ?? NO_DELIMITER, () => new Batches()).finish();
  return { sections, pages: null, warnings: [] };
}

/** Turns rows into sections a batch at a time, since all the cells of a large file would not fit in memory. */
class Batches {
  #sections: Section[] = [];
  /** The titles and headings, then the rows of this batch. */
  #rows: Row[] = [];
  #headLength = 0;
  #done = 0;

  push(row: Row): void {
    if ((this.#rows.push(row) - this.#headLength) * row.length >= BATCH_CELLS) this.finish();
  }

  finish(): Section[] {
    const rows = this.#rows;
    // Unlike other tables, one in a CSV file nearly always has headings.
    const first = rows.findIndex((row) => row.filter(Boolean).length > 1);
    const headingRows = couldBeHeadings(rows[first] ?? []) ? first + 1 : 0;
    const numberOf = (index: number): number => (index < this.#headLength ? 0 : index + this.#done + 1);
    const sections = sectionsOfGrid(rows, numberOf, headingRows).filter(({ rows }) => rows?.first);
    this.#sections = this.#sections.concat(sections);
    this.#headLength ||=
      headingRows && (sections.find(({ text }) => text.includes("| --- |"))?.rows?.first ?? 1) - 1;
    this.#done += rows.length - this.#headLength;
    this.#rows = rows.slice(0, this.#headLength);
    return this.#sections;
  }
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
  return parseRows(text, delimiter, (): Row[] => [], SAMPLE_ROWS).filter((row) => row.some(Boolean));
}

/** Each dialect that is tried fills a new collection. */
function parseRows<Rows extends { push(row: Row): void }>(
  text: string,
  delimiter: string,
  create: () => Rows,
  to?: number,
): Rows {
  for (const dialect of DIALECTS) {
    const rows = create();
    const on_record = (cells: Row): null => {
      rows.push(cells.map((cell) => cell.trim()));
      return null;
    };
    try {
      parse(text, { ...LENIENT, ...dialect, delimiter, to, on_record });
      return rows;
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
    }
  }
  throw refusals.damaged("CSV");
}

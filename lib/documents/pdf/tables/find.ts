import { statesUnit, writeTable } from "../../../text/table.js";
import { sideBySide } from "../columns.js";
import type { PrintedTable, Span } from "../spans.js";
import { bodyOf, columnsOf, valuesLeftOf } from "./body.js";
import { type Bounds, boundsOfTables, isOverValues } from "./bounds.js";
import { headingsOf } from "./headings.js";
import { extentOf, type Row, rowsOf, wordingOf } from "./rows.js";

/** More than this is a chart or a map, whose labels line up by chance. */
const MOST_COLUMNS = 40;

/** Puts one span, which holds the table, in place of each table's phrases. No ruling is needed. */
export function withTables(phrases: readonly Span[]): Span[] {
  const order = new Map(phrases.map((phrase, index) => [phrase, index]));
  const replacements = new Map<Span, Span[]>();
  for (const rows of sideBySide(phrases).map(rowsOf)) {
    for (const bounds of boundsOfTables(rows, order)) {
      const spans = spansOf(rows, bounds);
      if (!spans) continue;
      const taken = rows.slice(bounds.top, bounds.end).flatMap((row) => row.phrases);
      for (const phrase of taken)
        replacements.set(phrase, phrase === rows[bounds.first]?.phrases[0] ? spans : []);
    }
  }
  return phrases.flatMap((phrase) => replacements.get(phrase) ?? phrase);
}

/** The table, after any title that stands in its corner in larger type. */
function spansOf(rows: readonly Row[], { top, first, end }: Bounds): Span[] | undefined {
  const body = rows.slice(first, end);
  const main = body.find(({ cells }) => cells.length > 1)?.cells[0];
  const columns = columnsOf(body);
  if (!main || columns.length > MOST_COLUMNS) return undefined;
  const above = rows.slice(top, first).flatMap(({ cells }) => cells);
  const left = extentOf(body.flatMap(({ cells }) => cells)).left;
  const valuesLeft = valuesLeftOf(body);
  const isInCorner = (cell: Span): boolean => cell.left < left + cell.size || !isOverValues(cell, valuesLeft);
  const titles = above.filter((cell) => isInCorner(cell) && cell.size > main.size * 1.15);
  const isUnit = (cell: Span): boolean =>
    statesUnit(cell.text) &&
    above.filter((other) => other.baseline === cell.baseline && !isInCorner(other)).length === 1 &&
    !/(?:19|20)\d\d/.test(cell.text);
  const corner = above.filter((cell) => isInCorner(cell) && !titles.includes(cell));
  const units = above.filter((cell) => !isInCorner(cell) && isUnit(cell));
  const headings = above.filter((cell) => !isInCorner(cell) && !units.includes(cell));
  const table: PrintedTable = {
    unit: wordingOf(units),
    columns: [wordingOf(corner), ...headingsOf(headings, columns)],
    rows: bodyOf(body, columns),
    edges: columns.map(({ right }) => right),
  };
  const { baseline, depth } = rows[top]?.cells[0] ?? main;
  const whole = { ...main, ...extentOf([main, ...columns]), baseline, depth, text: writeTable(table), table };
  return [...titles, whole];
}

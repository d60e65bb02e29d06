// Distances are in font sizes.
import { statesUnit } from "../../../text/table.js";
import { endsSentence } from "../../wrapping.js";
import { isFigure, type Span } from "../spans.js";
import { valuesLeftOf } from "./body.js";
import { WRAPPED } from "./headings.js";
import { extentOf, isValue, middleOf, overlapOf, type Row, stepBetween } from "./rows.js";

/** Indexes of rows: the headings are from `top` to `first`, and the body from there to `end`. */
export interface Bounds {
  top: number;
  first: number;
  end: number;
}

/** From one baseline to the next. */
const WIDEST_STEP = { body: 4.5, headings: 2.8 };
const GUTTER = 0.5;
const MOST_LINES_WITHOUT_VALUES = 5;
const MOST_HEADING_LINES = 14;
const LONGEST_HEADING = 70;
const RECENT_ROWS = 20;
const FEWEST_ROWS_OF_WORDS = 3;
const LIST_MARK = /^(?:[^\p{L}\p{N}]|o|\(?(?:\d{1,3}|[a-z]|[ivx]+)[.)])$/iu;

/** Where the tables among the rows begin and end. `order` says when each phrase was drawn. */
export function boundsOfTables(rows: readonly Row[], order: ReadonlyMap<Span, number>): Bounds[] {
  // Figures go first, since their stacked headings would pass for a table of words.
  const ofFigures = allIn(rows, (at, free) => tableOfFigures(rows, at, free));
  const ofWords = allIn(rows, (at) => {
    const limit = ofFigures.find(({ end }) => end > at)?.top ?? rows.length;
    return tableOfWords(rows.slice(0, limit), at, order);
  });
  return [...ofFigures, ...ofWords];
}

function allIn(rows: readonly Row[], tableAt: (at: number, free: number) => Bounds | undefined): Bounds[] {
  const found: Bounds[] = [];
  for (let at = 0; at < rows.length; at++) {
    const bounds = tableAt(at, found.at(-1)?.end ?? 0);
    if (!bounds) continue;
    found.push(bounds);
    at = bounds.end - 1;
  }
  return found;
}

function hasValues({ cells: [first, ...others] }: Row): boolean {
  return others.some(isValue) && (isValue(first) || !LIST_MARK.test(first.text));
}

function tableOfFigures(rows: readonly Row[], at: number, free: number): Bounds | undefined {
  const start = rows[at];
  if (!start || !hasValues(start)) return undefined;
  const end = bodyEnd(rows, at);
  const body = rows.slice(at, end).filter(hasValues);
  const { top, first } = headingsAbove(rows.slice(free, at + 1), body);
  const isEnough = body.length > 1 || (top < first && start.cells.length > 2);
  return isEnough ? { top: free + top, first: free + first, end } : undefined;
}

/** The body goes on across the names of groups, and stops at prose or at the next table's headings. */
function bodyEnd(rows: readonly Row[], at: number): number {
  const body = rows.slice(at, at + 1);
  let last = at;
  for (let index = at + 1; index - last <= MOST_LINES_WITHOUT_VALUES + 1; index++) {
    const [above, row] = [rows[index - 1], rows[index]];
    if (!above || !row || stepBetween(above, row) > WIDEST_STEP.body) break;
    const step = stepBetween(above, row);
    const isInside = row.cells.every((cell) => isInColumnOfWords(cell, body));
    const isWrapped = step < 0.9 || (step < 1.5 && /^\p{Ll}+\b/u.test(row.cells[0].text));
    const isEntry =
      hasValues(row) || (last === index - 1 && step < WIDEST_STEP.headings && isRowOfWords(row, above));
    if (isEntry) body.push(row);
    if (isEntry || (isInside && isWrapped && last === index - 1)) last = index;
    else if (!(isInside || isSubtitle(row, above, rows[index + 1])) || leavesTable(row, above)) break;
  }
  return last + 1;
}

/** A heading in larger type, or a sentence set apart. */
function leavesTable(row: Row, above: Row): boolean {
  const isSentence = row.cells.length === 1 && row.cells[0].text.endsWith(".");
  return row.size > above.size * 1.3 || (isSentence && stepBetween(above, row) > 1.5);
}

/** "Material | steel | oak" among rows of figures: it has a label, no dates, and the type of its neighbour. */
function isRowOfWords({ cells: [label, ...values] }: Row, { cells: [other, ...beside] }: Row): boolean {
  const isUnder = (cell: Span): boolean =>
    beside.some(
      (next) => overlapOf(cell, next) > -cell.size && cell.left > other.right && next.font === cell.font,
    );
  const isHeading = [label, ...values].some(({ text }) => statesUnit(text) || /\b(?:19|20)\d\d\b/.test(text));
  return (
    values.length > 0 && Math.abs(label.left - other.left) < label.size && values.every(isUnder) && !isHeading
  );
}

/** Among the labels, or flush with another cell of words. */
function isInColumnOfWords({ left, right, size }: Span, body: readonly Row[]): boolean {
  const recent = body.slice(-RECENT_ROWS);
  const valuesLeft = valuesLeftOf(recent);
  if (left < valuesLeft - 2 * size) return right < valuesLeft + 2 * size;
  return recent.some(({ cells }) =>
    cells.slice(1).some((cell) => !isFigure(cell.text) && Math.abs(cell.left - left) < size),
  );
}

/** A line that runs across the columns, close between two rows. */
function isSubtitle(row: Row, above: Row, below: Row | undefined): boolean {
  if (row.cells.length > 1 || !below || !hasValues(below) || row.size > below.size * 1.1) return false;
  return row.cells[0].left < below.cells[0].left + row.size && stepBetween(above, below) < 7;
}

/** Looks upwards from the last of `rows`, which is the body's first row with values. */
function headingsAbove(rows: readonly Row[], body: readonly Row[]): Omit<Bounds, "end"> {
  const valuesLeft = valuesLeftOf(body);
  const table = extentOf(body.flatMap(({ cells }) => cells));
  const start = rows.length - 1;
  let [top, first] = [start, start];
  for (let index = start - 1; index >= Math.max(0, start - MOST_HEADING_LINES); index--) {
    const [row, below] = [rows[index], rows[top < first ? top : index + 1]];
    if (!row || !below || stepBetween(row, below) > (top < first ? WIDEST_STEP.headings : WIDEST_STEP.body))
      break;
    const [{ left, right, text }, second] = row.cells;
    const isCentred = Math.abs(middleOf({ left, right }) - middleOf(table)) < 2 * row.size;
    const isTitle = !second && isCentred && left > table.left + row.size && right - left > 6 * row.size;
    const isSentence = row.cells.some((cell) => cell.text.length > LONGEST_HEADING);
    const isProse = left < table.left + 4 * row.size ? right > valuesLeft + 4 * row.size : isSentence;
    if (isProse || (isTitle && top < first) || hasValues(row)) break;
    if (row.cells.some((cell) => isOverValues(cell, valuesLeft))) {
      if (top === first) first = isCorner(below, row) && index + 1 < start ? index + 2 : index + 1;
      top = index;
    } else if (top < first ? endsSentence(text) : start - index > MOST_LINES_WITHOUT_VALUES) {
      break;
    }
  }
  // Rows of words may open the body, below a row that heads every column.
  const headsAll = (row: Row): boolean => row.cells.length >= (rows[start]?.cells.length ?? 0) - 1;
  for (let row = rows[first - 1]; row && rows.slice(top, first - 1).some(headsAll); row = rows[first - 1]) {
    const isApart = stepBetween(rows[first - 2] ?? row, row) > WRAPPED;
    if (!isApart || !isRowOfWords(row, rows[start] ?? row)) break;
    first--;
  }
  return { top, first };
}

export function isOverValues(cell: Span, valuesLeft: number): boolean {
  return (
    cell.right > valuesLeft - 2 * cell.size &&
    cell.left > valuesLeft - 12 * cell.size &&
    middleOf(cell) > valuesLeft - 5 * cell.size
  );
}

/** Above the labels, and a little lower than the headings beside it. */
function isCorner(row: Row, headings: Row): boolean {
  return stepBetween(headings, row) < 0.9 || statesUnit(row.cells[0].text);
}

/** Rows of words that line up, and were drawn one after another as two columns of text are not. */
function tableOfWords(
  rows: readonly Row[],
  at: number,
  order: ReadonlyMap<Span, number>,
): Bounds | undefined {
  const start = rows[at];
  if (!start || start.cells.length < 2 || LIST_MARK.test(start.cells[0].text)) return undefined;
  const drawn = ({ phrases }: Row): number[] => phrases.map((phrase) => order.get(phrase) ?? 0);
  const linesUp = (cell: Span, column: number): boolean => {
    const own = start.cells[column];
    const offsets = own ? [cell.left - own.left, cell.right - own.right, middleOf(cell) - middleOf(own)] : [];
    // Justified prose also ends flush, but leaves no gutter that runs down through its lines.
    const keepsClear = start.cells.every(
      (other) => other === own || overlapOf(cell, other) < -GUTTER * cell.size,
    );
    return keepsClear && offsets.some((offset) => Math.abs(offset) < cell.size / 2);
  };
  const full = [start];
  let end = at + 1;
  for (let row = rows[end]; row; row = rows[++end]) {
    if (stepBetween(rows[end - 1] ?? row, row) > WIDEST_STEP.headings) break;
    const isFull = row.cells.length === start.cells.length && row.cells.every(linesUp);
    const isWrapped = row.cells.every((cell) =>
      start.cells.some((_, column) => column > 0 && linesUp(cell, column)),
    );
    if (isFull && Math.min(...drawn(row)) > Math.max(...drawn(full.at(-1) ?? start))) full.push(row);
    else if (!isWrapped) break;
  }
  if (full.length < FEWEST_ROWS_OF_WORDS) return undefined;
  const isLikeTheRest = (cell: Span, column: number): boolean =>
    isValue(cell) || full.slice(1).some(({ cells }) => cells[column]?.text === cell.text);
  return { top: at, first: start.cells.some(isLikeTheRest) ? at : at + 1, end };
}

import { statesUnit, type Table } from "../../text/table.js";

/** A null is covered by the merged cell to its left. A cell merged downwards repeats its text. */
export type Row = readonly (string | null)[];

/** A table, or a line that stands outside the tables. `rows` are indexes into the grid. */
export type GridPart = { table: Table; rows: number[] } | { text: string; rows: [number] };

interface Line {
  index: number;
  cells: Row;
  /** How many cells hold text, and which is the first. */
  filled: number;
  first: number;
  afterGap: boolean;
}

const HEADING_ROWS = 4;
const HEADING_CHARACTERS = 120;
export const CAPTION_CHARACTERS = 200;
/** Beyond this, two columns are a list with headings rather than labels with their values. */
const LONGEST_FORM = 20;
const YEAR = /(?<![\d,.])(?:1[89]|20)\d\d(?!\d)/;
/** A year, a range of years or a date, perhaps with a footnote's mark. */
const PERIOD =
  /^(?:(?:\d\d?[-/.]){0,2}(?:1[89]|20)\d\d(?: ?[-/–] ?\d{1,4}){0,2}|\d\d?[/.]\d\d?[/.]\d\d)(?: ?\(\d\)|[*¹²³⁴]+)?$/;
const UNIT_OF_COLUMN = /^(?:-|units?|[([].*[)\]]|\S{0,4}[\p{Sc}%°/]\S{0,4}|\p{Ll}{1,2}[²³]?|USD|EUR|GBP)$/u;
const NO_VALUE = /^(?:[-–—]+|n\/?[am])$/i;
const SIGN_BEFORE = /^(?:\p{Lu}{0,2}\p{Sc}\(?|\()$/u;
const SIGN_AFTER = /^(?:\)%?|%\)?)$/;

/**
 * Finds the tables in a grid of cells as people fill one: titles above, stacked headings, notes below.
 * `headingRows` is how many rows the file itself marks as headings.
 */
export function partsOf(grid: readonly Row[], headingRows = 0): GridPart[] {
  const lines: Line[] = [];
  grid.forEach((cells, index) => {
    const filled = cells.filter(Boolean).length;
    const afterGap = lines.at(-1)?.index !== index - 1;
    if (filled > 0) lines.push({ index, cells, filled, first: cells.findIndex(Boolean), afterGap });
  });
  const divide = divideOf(lines);
  if (divide === undefined) return groupsOf(lines).flatMap((group) => partsOfGroup(group, headingRows));
  const sides = [grid.map((row) => row.slice(0, divide)), grid.map((row) => row.slice(divide + 1))];
  return sides.flatMap((side) => partsOf(side, headingRows));
}

/** An empty column parts two tables if new labels, with their figures, stand to its right. */
function divideOf(lines: readonly Line[]): number | undefined {
  const width = lines.reduce((widest, { cells }) => Math.max(widest, cells.length), 0);
  const textsOf = (column: number): string[] => lines.flatMap(({ cells }) => cells[column] || []);
  const isMostly = (column: number, isKind: (cell: string) => boolean): boolean =>
    textsOf(column).filter(isKind).length * 2 > Math.max(1, textsOf(column).length - 1);
  for (let at = 2; at < width - 2; at++) {
    if (lines.some(({ cells }) => cells[at] || cells[at] === null)) continue;
    const areLabels = isMostly(at + 1, (cell) => /\p{L}/u.test(cell));
    if (!areLabels || !isMostly(at + 2, isFigure) || !lines.some(({ first }) => first < at - 1)) continue;
    // One table with a spacer has the same rows on both sides, and at most one title.
    const isUneven = lines.some(({ first, filled }) => filled > 1 && first > at);
    const hasTwoTitles = lines.some(
      ({ cells, first, filled }) => filled === 2 && first < at - 1 && cells[at + 1],
    );
    if (isUneven || hasTwoTitles) return at;
  }
  return undefined;
}

/** Blank rows also part the sections of one table, so only new headings begin another. */
function groupsOf(lines: readonly Line[]): Line[][] {
  const groups: Line[][] = [];
  let start = 0;
  let last: number | undefined;
  for (const [at, line] of lines.entries()) {
    if (line.filled === 1) continue;
    const above = last === undefined ? undefined : lines[last];
    if (above && last !== undefined) {
      const between = lines.slice(last + 1, at + 1);
      const gap = between.findLastIndex(({ afterGap }) => afterGap);
      if (beginsTable(line, above, gap >= 0, between.length > 1)) {
        const titled = between.slice(0, -1).findLastIndex(({ afterGap }) => afterGap);
        const end = last + 1 + Math.max(0, titled < 0 ? gap : titled);
        groups.push(lines.slice(start, end));
        start = end;
      }
    }
    last = at;
  }
  return [...groups, lines.slice(start)];
}

function beginsTable(line: Line, above: Line, afterGap: boolean, hasTitle: boolean): boolean {
  // Records leave a repeated label blank too, so without a gap only a row of years will do.
  const isUnlabelled = line.first > above.first || statesUnit(line.cells[line.first] ?? "");
  const hasYears = line.cells.filter((cell) => YEAR.test(cell ?? "")).length > 1;
  if (!(afterGap || (isUnlabelled && hasYears)) || !couldBeHeadings(line.cells)) return false;
  return !couldBeHeadings(above.cells) || (afterGap && hasTitle);
}

function partsOfGroup(lines: readonly Line[], headingRows: number): GridPart[] {
  const asText = ({ cells, first, index }: Line): GridPart => ({ text: cells[first] ?? "", rows: [index] });
  let start = lines.findIndex(({ filled }) => filled > 1);
  if (start < 0) return lines.map(asText);
  const last = lines.findLastIndex(({ filled }) => filled > 1);
  const end = last > start ? last + 1 : lines.length;
  const left = lines.slice(start, end).reduce((least, { first }) => Math.min(least, first), Infinity);
  while (isLoneHeading(lines[start - 1], lines[start], left)) start--;

  let titles = start;
  const titleAt = (at: number): string => lines[at]?.cells.find(Boolean) ?? "";
  for (let room = CAPTION_CHARACTERS; titles > 0 && titleAt(titles - 1).length <= room; titles--) {
    room -= titleAt(titles - 1).length + 1;
  }
  const rows = lines.slice(start, end);
  const cells = rows.map(({ cells }) => (left > 0 ? cells.slice(left) : cells));
  const marked = rows.filter(({ index }) => index < headingRows).length;
  const depth = headingDepth(cells, marked < rows.length ? marked : 0);
  const above = lines.slice(titles, start).map((_, at) => titleAt(titles + at));
  return [
    ...lines.slice(0, titles).map(asText),
    {
      table: tableOf(above, cells.slice(0, depth), cells.slice(depth)),
      rows: rows.slice(depth).map(({ index }) => index),
    },
    ...lines.slice(end).map(asText),
  ];
}

/** "Year ended June 30" stands over the figures, while a title stands over the labels or over full headings. */
function isLoneHeading(line: Line | undefined, below: Line | undefined, left: number): boolean {
  if (!line || !below || line.first <= left) return false;
  return line.cells[line.first + 1] === null || below.first > left || !couldBeHeadings(below.cells);
}

/** Few authors mark headings, so rows are also judged by their looks. */
function headingDepth(rows: readonly Row[], marked: number): number {
  let depth = marked || (opensWithHeadings(rows) ? 1 : 0);
  while (depth > 0 && depth < Math.min(HEADING_ROWS, rows.length - 1)) {
    const [above = [], row = [], below = []] = rows.slice(depth - 1, depth + 2);
    if (!continuesHeadings(above, row, below)) break;
    depth++;
  }
  return depth;
}

function opensWithHeadings([first = [], ...rest]: readonly Row[]): boolean {
  if (rest.length === 0) return false;
  if (!first[0] && (couldBeHeadings(first, 1) || rest.every((row) => row[0]))) return true;
  const isAmount = (cell = ""): boolean => isFigure(cell) && !PERIOD.test(cell);
  const overAmounts = rest.length > 1 && rest.every((row) => isAmount(row.findLast(Boolean) ?? ""));
  if (overAmounts) return couldBeHeadings(first, 1);
  // Two columns are as often labels and their values.
  return (
    couldBeHeadings(first) &&
    (valuesOf(first).length > 1 || first.includes(null) || rest.length > LONGEST_FORM)
  );
}

function continuesHeadings(above: Row, row: Row, below: Row): boolean {
  const isUnit = (cell: string | null, at: number): boolean =>
    !cell ||
    cell === "-" ||
    (UNIT_OF_COLUMN.test(cell) && !/\d/.test(cell) && (at === 0 || isFigure(below[at] ?? "")));
  if (valuesOf(row).some((cell) => !NO_VALUE.test(cell)) && row.every(isUnit)) return true;
  const isUnlabelled = !row[0] || row[0] === above[0] || statesUnit(row[0]);
  if (valuesOf(row).length === 0 || !couldBeHeadings(row, isUnlabelled ? 1 : 2)) return false;
  const isFiner = valuesOf(row).length > valuesOf(above).length;
  if (isFiner && (isUnlabelled || !above[0] || above.includes(null))) return true;
  return isUnlabelled && (valuesOf(below).some(isFigure) || !below[0]);
}

function valuesOf(row: Row): string[] {
  return row.slice(1).filter((cell): cell is string => !!cell);
}

/** Whether a row could name columns: it holds words, or at least so many years or dates. */
export function couldBeHeadings(row: Row, fewestPeriods = 2): boolean {
  const figures = row.filter((cell) => cell && (isFigure(cell) || cell.length > HEADING_CHARACTERS));
  if (figures.length === 0) return row.some(Boolean);
  return figures.length >= fewestPeriods && figures.every((figure) => PERIOD.test(figure ?? ""));
}

function isFigure(cell: string): boolean {
  return (/\d/.test(cell) && !/\p{L}/u.test(cell)) || NO_VALUE.test(cell);
}

function tableOf(titles: readonly string[], headings: readonly Row[], body: readonly Row[]): Table {
  const unitRow = headings.find((row) => row.filter(Boolean).length === 1 && statesUnit(row.join("")));
  const unit = unitRow?.join("") ?? titles.findLast(statesUnit);
  const width = [...headings, ...body].reduce((widest, { length }) => Math.max(widest, length), 0);
  const names = stacked(
    headings.filter((row) => row !== unitRow),
    width,
  );
  const columns = joinedColumns(names, body);
  return {
    caption: titles.filter((title) => title !== unit).join(" "),
    unit,
    columns: columns.map((parts) => nameOf(parts, names)),
    rows: body.map((row) => columns.map((parts) => cellOf(row, parts, columns[0]?.at(-1) ?? 0))),
  };
}

/** Each column's headings, from the top down. */
function stacked(headings: readonly Row[], width: number): string[] {
  const spread = headings.map((row, depth) => {
    // A CSV file keeps no merges: a heading is followed by blanks as far as it reached.
    const below = row.includes(null) ? undefined : headings[depth + 1];
    let text = "";
    return Array.from({ length: width }, (_, at) => {
      const isCovered = row[at] === null || (at > 1 && !row[at] && below?.[at]);
      text = isCovered ? text : (row[at] ?? "");
      return text;
    });
  });
  return Array.from({ length: width }, (_, at) =>
    [...new Set(spread.map((row) => row[at]).filter((name) => name && name !== "-"))].join(" "),
  );
}

/** Reports give "$" and ")" columns of their own, and indent a label by moving it one column on. */
function joinedColumns(names: readonly string[], body: readonly Row[]): number[][] {
  const holdsOnly = (at: number, sign: RegExp): boolean =>
    body.every((row) => !row[at] || sign.test(row[at]));
  const columns: number[][] = [];
  for (const [at, name] of names.entries()) {
    const open = columns.at(-1) ?? [];
    const openName = nameOf(open, names);
    const clashes = (row: Row): boolean =>
      !!row[at] &&
      !SIGN_AFTER.test(row[at]) &&
      open.some((part) => row[part] && !SIGN_BEFORE.test(row[part]));
    const belongs =
      (openName.startsWith(name) && holdsOnly(at, SIGN_AFTER)) ||
      (name !== "" && name === openName) ||
      (!name && columns.length === 1) ||
      (columns.length > 1 &&
        (!name || name.startsWith(openName)) &&
        open.every((part) => holdsOnly(part, SIGN_BEFORE)));
    if (at > 0 && belongs && !body.some(clashes)) open.push(at);
    else columns.push([at]);
  }
  return columns;
}

/** A sign's column may stand under the upper headings only. */
function nameOf(parts: readonly number[], names: readonly string[]): string {
  return parts.map((at) => names[at] ?? "").reduce((a, b) => (b.length > a.length ? b : a), "");
}

/** A value merged across columns holds for each of them. A merged label is no value. */
function cellOf(row: Row, parts: readonly number[], labelEnd: number): string {
  let [from = 0] = parts;
  const text = parts.reduce((joined, at) => joined + (row[at] ?? ""), "");
  if (text || parts.some((at) => row[at] !== null)) return text;
  while (row[from] === null) from--;
  return from > labelEnd ? (row[from] ?? "") : "";
}

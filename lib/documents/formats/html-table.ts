import { attribute, childElements, descendants, type Element, rawText } from "./dom.js";
import { couldBeHeader, describeRow, emptyColumns, isNumber, type Row } from "./table.js";

const WIDEST_SPAN = 100;
const LONGEST_CELL = 1_000;

/** Old pages and e-mails also use tables to lay out whole articles. */
export function isDataTable(table: Element): boolean {
  if (attribute(table, "role") === "presentation") return false;
  const rows = rowsOf(table);
  const holdsArticle = (cell: Element): boolean =>
    rawText(cell).length > LONGEST_CELL ||
    descendants(cell).some(({ tagName }) => /^(?:table|h[12])$/.test(tagName));
  return rows.some((cells) => cells.length > 1) && !rows.flat().some(holdsArticle);
}

export function tableLines(table: Element, textOf: (element: Element) => string): string[] {
  const captions = childElements(table).filter(({ tagName }) => tagName === "caption");
  const rows = rowsOf(table);
  const start = rows.findIndex((cells) => cells.length > 1);
  const titles = [...captions, ...rows.splice(0, start).flat()].map(textOf);
  const grid = gridOf(rows, textOf);
  const depth = headerDepth(rows, grid);
  const body = grid
    .slice(depth)
    .map((row, index) => (rows[depth + index]?.length === 1 ? [...new Set(row)] : row));
  const header = columnNames(grid.slice(0, depth));
  return [...titles, emptyColumns(body, header), ...body.map((row) => describeRow(row, header))];
}

function rowsOf(table: Element): Element[][] {
  return childElements(table)
    .flatMap(childElements)
    .filter(({ tagName }) => tagName === "tr")
    .map(childElements);
}

/** A merged cell's text stands in every place that the cell covers. */
function gridOf(rows: readonly Element[][], textOf: (element: Element) => string): Row[] {
  const grid: string[][] = rows.map(() => []);
  rows.forEach((cells, top) => {
    let left = 0;
    for (const cell of cells) {
      while (grid[top]?.[left] !== undefined) left++;
      const text = textOf(cell);
      const right = left + spanOf(cell, "colspan");
      for (const row of grid.slice(top, top + spanOf(cell, "rowspan"))) {
        for (let column = left; column < right; column++) row[column] = text;
      }
    }
  });
  return grid.map((row) => Array.from(row, (text) => text ?? ""));
}

function spanOf(cell: Element, name: string): number {
  return Math.min(Math.max(Number.parseInt(attribute(cell, name) ?? "", 10) || 1, 1), WIDEST_SPAN);
}

/** How many rows name the columns. Few authors mark them, so the first row is also judged by its looks. */
function headerDepth(rows: readonly Element[][], [first = [], ...rest]: readonly Row[]): number {
  const marked = rows.findIndex((cells) =>
    cells.some((cell) => cell.tagName === "td" && rawText(cell).trim()),
  );
  if (marked > 0) return marked;
  if (rest.length === 0 || !couldBeHeader(first) || rows[0]?.[0]?.tagName === "th") return 0;
  // Two columns are as often labels and their values.
  const overNumbers = rest.length > 1 && rest.every((row) => isNumber(row.at(-1) ?? ""));
  return first.length > 2 || overNumbers || rows[0]?.every(isBold) ? 1 : 0;
}

function isBold(cell: Element): boolean {
  return descendants(cell).some(({ tagName }) => tagName === "strong" || tagName === "b");
}

function columnNames(header: readonly Row[]): Row {
  const width = header.reduce((widest, { length }) => Math.max(widest, length), 0);
  return Array.from({ length: width }, (_, column) =>
    [...new Set(header.map((row) => row[column]))].join(" ").trim(),
  );
}

import { type Element, isTag } from "domhandler";
import { DomUtils } from "htmlparser2";
import type { Row } from "./grid.js";
import { descendants } from "./html-visibility.js";

const WIDEST_SPAN = 100;
const LONGEST_CELL = 1_000;

/** Undefined for a table that only lays out an article, as in old pages and e-mails. */
export function gridOf(
  table: Element,
  textOf: (cell: Element) => string,
): { rows: Row[]; headingRows: number } | undefined {
  const inside = descendants(table);
  if (table.attribs.role === "presentation" || inside.some(({ name }) => /^(?:table|h[12])$/.test(name)))
    return;
  const rows: Element[][] = [];
  for (const element of inside) {
    if (element.name === "tr" || element.name === "caption") rows.push([]);
    if (/^(?:td|th|caption)$/.test(element.name)) rows.at(-1)?.push(element);
  }
  const cells = rows.flat();
  const isArticle = (cell: Element): boolean =>
    DomUtils.textContent(cell).length > LONGEST_CELL && !descendants(cell).some(({ name }) => name === "td");
  if (!rows.some(({ length }) => length > 1) || cells.some(isArticle)) return;
  // After a tag that is never closed, the parser puts the next cell inside the last.
  for (const cell of cells)
    if (cell.parent && isTag(cell.parent) && cell.parent.name !== "tr") DomUtils.removeElement(cell);
  for (const row of inside) if (row.name === "tr") DomUtils.removeElement(row);
  return { rows: spread(rows, textOf), headingRows: Math.max(0, rows.findIndex(isBodyRow)) };
}

function isBodyRow(cells: readonly Element[], index: number): boolean {
  const isBold = (cell: Element): boolean =>
    descendants(cell).some(({ name }) => name === "b" || name === "strong");
  const filled = cells.filter((cell) => cell.name === "td" && DomUtils.textContent(cell).trim());
  return filled.length > 0 && !(index === 0 && filled.length > 1 && filled.every(isBold));
}

function spread(rows: readonly Element[][], textOf: (cell: Element) => string): Row[] {
  const grid: (string | null)[][] = rows.map(() => []);
  rows.forEach((cells, top) => {
    let left = 0;
    for (const cell of cells) {
      while (grid[top]?.[left] !== undefined) left++;
      const text = textOf(cell);
      const covered = Array.from({ length: spanOf(cell, "colspan") - 1 }, () => (text ? null : ""));
      for (const row of grid.slice(top, top + spanOf(cell, "rowspan"))) {
        for (const [across, slot] of [text, ...covered].entries()) row[left + across] = slot;
      }
    }
  });
  return grid.map((row) => Array.from(row, (slot) => (slot === undefined ? "" : slot)));
}

function spanOf({ attribs }: Element, name: string): number {
  return Math.min(Math.max(Number.parseInt(attribs[name] ?? "", 10) || 1, 1), WIDEST_SPAN);
}

import type { Section } from "../../contract/document.js";
import { LIMITS } from "../../contract/limits.js";
import { tidy } from "../../text/characters.js";
import { type Table, writeRow, writeTable } from "../../text/table.js";
import type { ReadFile } from "../reader.js";
import { partsOf, type Row } from "./grid.js";

/** A visible sheet, with its values as displayed. Rows and columns count from 0. */
export interface Sheet {
  name: string;
  rows: (string | null)[][];
  merges: { top: number; left: number; bottom: number; right: number }[];
  hiddenRows: Set<number>;
  hiddenColumns: Set<number>;
}

export function readSheets(sheets: readonly Sheet[], warnings: readonly string[] = []): ReadFile {
  return {
    // The name is also the heading, so that it is searched.
    sections: sheets.flatMap((sheet) => {
      const { grid, numbers } = visibleGrid(sheet);
      const place = { sheet: sheet.name, heading: sheet.name };
      return sectionsOfGrid(grid, (index) => numbers[index] ?? 0).map((section) => ({
        ...section,
        ...place,
      }));
    }),
    pages: null,
    warnings: [...sheets.flatMap(hiddenCellsWarning), ...warnings],
  };
}

/** Sections no longer than a passage, so that each can be cited by its own rows. */
export function sectionsOfGrid(
  grid: readonly Row[],
  numberOf: (index: number) => number,
  headingRows = 0,
): Section[] {
  return partsOf(grid, headingRows).flatMap((part) => {
    const pieces = "table" in part ? piecesOf(part.table) : [{ text: part.text, from: 0, to: 0 }];
    const numberAt = (at: number): number => numberOf(part.rows[at] ?? 0);
    return pieces.map(({ text, from, to }) => ({
      text: tidy(text),
      rows: { first: numberAt(from), last: numberAt(to) },
    }));
  });
}

function piecesOf(table: Table): { text: string; from: number; to: number }[] {
  const head = writeTable({ ...table, rows: [] });
  const pieces: ReturnType<typeof piecesOf> = [];
  for (const [at, row] of table.rows.entries()) {
    const line = `\n${writeRow(row)}`;
    const open = pieces.at(-1);
    if (open && open.text.length + line.length <= LIMITS.passageCharacters) {
      open.text += line;
      open.to = at;
    } else pieces.push({ text: head + line, from: at, to: at });
  }
  return pieces;
}

function visibleGrid({ rows, merges, hiddenRows, hiddenColumns }: Sheet): { grid: Row[]; numbers: number[] } {
  const width = rows.reduce((widest, { length }) => Math.max(widest, length), 0);
  for (const { top, left, bottom, right } of merges) {
    const text = rows[top]?.[left];
    if (!text) continue;
    // A merged cell shows for as long as any of it does. A title or note merged downwards is said once.
    const isAlone = rows[top]?.filter(Boolean).length === 1;
    for (const row of rows.slice(top, isAlone ? top + 1 : bottom + 1)) {
      let shown = false;
      for (let column = left; column <= Math.min(right, width - 1); column++) {
        row[column] = shown ? null : text;
        shown ||= !hiddenColumns.has(column);
      }
    }
  }
  const shown = [...rows.keys()].filter((index) => !hiddenRows.has(index));
  const cellsOf = (index: number): Row =>
    Array.from(rows[index] ?? [], (cell) => (cell === undefined ? "" : cell)).filter(
      (_, column) => !hiddenColumns.has(column),
    );
  return { grid: shown.map(cellsOf), numbers: shown.map((index) => index + 1) };
}

function hiddenCellsWarning({ name, rows, hiddenRows, hiddenColumns }: Sheet): string[] {
  const hidesText = rows.some((row, index) =>
    row.some((cell, column) => cell && (hiddenRows.has(index) || hiddenColumns.has(column))),
  );
  return hidesText
    ? [`Hidden or filtered cells of sheet "${name}" were left out. Show them to have them read.`]
    : [];
}

import { isFigure, type Span } from "../spans.js";
import { columnOf, extentOf, overlapOf, type Row, type Stretch, stepBetween, wordingOf } from "./rows.js";

/** A row of the table, with a label that may have been wrapped over several lines. */
interface Entry {
  label: Span[];
  values: Span[];
  row: Row;
}

/** In font sizes. */
const INDENT = 0.3;
const NEAR_COLUMNS = 2;
/** A longer name would drown the labels that it is put before. */
const GROUP_CHARACTERS = 70;
const UNFINISHED = /(?:[,&/–-]|\b(?:and|or|of|to|for|from|in|on|by|with|the|at|before))$/i;
const TOTAL = /^(?:sub-?)?total\b/i;

/** Where the labels end and the values begin. */
export function valuesLeftOf(rows: readonly Row[]): number {
  return extentOf(rows.flatMap(({ cells }) => cells.slice(1))).left;
}

function entryOf(row: Row, valuesLeft: number): Entry {
  const [first, ...values] = row.cells;
  const isLabel = (isFigure(first.text) ? first.right : first.left + first.size) <= valuesLeft;
  return isLabel ? { label: [first], values, row } : { label: [], values: row.cells, row };
}

/** The columns of values. The fullest rows go first, so that a cell set across two does not join them. */
export function columnsOf(rows: readonly Row[]): Stretch[] {
  const valuesLeft = valuesLeftOf(rows);
  const filled = rows.map((row) => entryOf(row, valuesLeft).values).sort((a, b) => b.length - a.length);
  const columns: Stretch[] = [];
  for (const values of filled) {
    for (const cell of values) {
      const reach = NEAR_COLUMNS * cell.size;
      const isFree = (column: Stretch): boolean => values[columnOf(column, values)] === cell;
      const touched = columns.filter((column) => overlapOf(cell, column) > 0);
      const near = columns.filter((column) => overlapOf(cell, column) > -reach && isFree(column));
      const [own, other] = touched.length > 0 ? touched : near;
      if (!own) columns.push({ left: cell.left, right: cell.right });
      else if (!other) Object.assign(own, extentOf([own, cell]));
    }
  }
  return columns.sort((a, b) => a.left - b.left);
}

/** Each row as its label and a text for each column. */
export function bodyOf(rows: readonly Row[], columns: readonly Stretch[]): string[][] {
  const valuesLeft = valuesLeftOf(rows);
  const entries = unwrap(
    rows.map((row) => entryOf(row, valuesLeft)),
    valuesLeft,
  );
  return labelled(entries).map(({ label, values }) => {
    const cells = columns.map((): string[] => []);
    for (const value of values) cells[columnOf(value, columns)]?.push(value.text);
    return [label, ...cells.map((texts) => texts.join(" "))];
  });
}

function unwrap(lines: readonly Entry[], valuesLeft: number): Entry[] {
  const entries: Entry[] = [];
  for (const [index, line] of lines.entries()) {
    const last = entries.at(-1);
    if (last && continues(last, line, lines[index + 1], valuesLeft)) {
      last.label.push(...line.label);
      last.values = [...last.values, ...line.values];
      last.row = line.row;
    } else {
      entries.push(line);
    }
  }
  return entries;
}

/** The values stand beside a wrapped label's first line, its last line or its middle. */
function continues(entry: Entry, line: Entry, next: Entry | undefined, valuesLeft: number): boolean {
  const step = stepBetween(entry.row, line.row);
  const [above, own] = [entry.label.at(-1), line.label[0]];
  if (entry.values.length > 0 && line.values.length > 0) {
    const bothHaveFigures = [entry, line].every(({ values }) => values.some(({ text }) => isFigure(text)));
    return step < 0.9 || (!own && step < 1.5 && !bothHaveFigures);
  }
  if (step < 0.9) return true;
  if (!above || step > 1.9 || above.text.endsWith(":")) return false;
  if (!own) return entry.values.length === 0;
  if (/^\p{Ll}+\b/u.test(own.text) || UNFINISHED.test(above.text)) return true;
  const room = (valuesLeft - above.right) / above.size;
  const isFull = room > 0 && room < 8 && above.text.length > 30;
  const isTight = !next || step < stepBetween(line.row, next.row) * 0.9;
  return entry.values.length === 0 && own.font === above.font && (isFull || (isTight && step < 1.2));
}

/** A row indented under "Per share:" is called "Per share: Basic", so that it can be read alone. */
function labelled(entries: readonly Entry[]): { label: string; values: Span[] }[] {
  const names = entries.map(({ label }) => wordingOf(label));
  const groups = entries.map((_, index) => groupOf(entries, names, index));
  const named = new Set(groups);
  return entries.flatMap(({ values }, index) => {
    if (values.length === 0 && named.has(index)) return [];
    const group = names[groups[index] ?? -1]?.replace(/\s?:$/, "");
    return { label: [group, names[index]].filter(Boolean).join(": "), values };
  });
}

/** The index of the row that names the group of this one. */
function groupOf(entries: readonly Entry[], names: readonly string[], index: number): number | undefined {
  const name = names[index] ?? "";
  const own = entries[index];
  if (!own || !name || own.values.length === 0) return undefined;
  const indentOf = ({ label }: Entry): number =>
    ((label[0]?.left ?? 0) - (own.label[0]?.left ?? 0)) / own.row.size;
  const above = entries.slice(0, index);
  if (/^total$/i.test(name) || names.indexOf(name) !== names.lastIndexOf(name)) {
    const nearest = above.findLastIndex((entry) => entry.values.length === 0 && indentOf(entry) < INDENT);
    const members = above.slice(nearest + 1);
    const isOpen = members.every((entry) => indentOf(entry) - indentOf(members[0] ?? entry) > -INDENT);
    if (nearest >= 0 && isOpen && !names.slice(nearest + 2, index).some((other) => TOTAL.test(other)))
      return nearest;
  }
  const parent = above.findLastIndex((entry) => indentOf(entry) < -INDENT);
  const [group, firstChild] = [entries[parent], entries[parent + 1]];
  if (!group || !firstChild || group.values.length > 0 || TOTAL.test(name)) return undefined;
  const isClosed = names.slice(parent + 2, index).some((other) => TOTAL.test(other));
  const fits = (names[parent] ?? "").length <= GROUP_CHARACTERS;
  return fits && !isClosed && Math.abs(indentOf(firstChild)) < INDENT ? parent : undefined;
}

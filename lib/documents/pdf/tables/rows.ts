import { groupRuns, isFigure, type Span } from "../spans.js";

/** What stands at one height on the page, from left to right. */
export interface Row {
  cells: [Span, ...Span[]];
  baseline: number;
  size: number;
  /** The phrases that it was made of. */
  phrases: Span[];
}

export interface Stretch {
  left: number;
  right: number;
}

/** A footnote's mark is under this share of the size of the text beside it. */
const SMALL = 0.85;
const CURRENCY = /^\(?\p{Lu}{0,2}\p{Sc}\(?$/u;
const ENDS_IN_CURRENCY = /\p{Sc}$/u;
const CLOSING = /^(?:\)|%|\)\s?%|%\s?\)|pts?\.?|bps)$/;
const FOOTNOTE_MARK = /^(?:\(\w{1,3}\)[\s,]*)+$|^[*†‡\d]$/;
const LEADER = /(?:\s?[.·_]){4,}\s*/g;
const YEAR = /^(?:19|20)\d\d(?:\s?\(\w\)|[*⁰¹²³⁴-⁹]+)?$/;

/** By position alone, since a table's cells are drawn in any order. */
export function rowsOf(phrases: readonly Span[]): Row[] {
  const downwards = phrases.toSorted((a, b) => a.baseline - b.baseline);
  const level = (a: Span, b: Span): boolean => b.baseline - a.baseline < 0.25 * Math.min(a.size, b.size);
  const rows: Row[] = [];
  let marks: Span[] = [];
  const runs = groupRuns(downwards, level);
  for (const [index, run] of runs.entries()) {
    const below = runs[index + 1]?.[0];
    const [first, ...others] = cellsOf(run.sort((a, b) => a.left - b.left));
    if (!first || (below && run.every((phrase) => isFootnoteMark(phrase, below)))) {
      marks.push(...run);
      continue;
    }
    const { baseline, size } = others.at(-1) ?? first;
    rows.push({ cells: [first, ...others], baseline, size, phrases: [...run, ...marks] });
    marks = [];
  }
  return rows;
}

function isFootnoteMark({ text, size, baseline }: Span, below: Span): boolean {
  return (
    FOOTNOTE_MARK.test(text) && size < below.size * SMALL && below.baseline - baseline < below.size * 0.8
  );
}

function cellsOf(phrases: readonly Span[]): Span[] {
  const largest = phrases.reduce((size, phrase) => Math.max(size, phrase.size), 0);
  const signsFollow = ENDS_IN_CURRENCY.test(phrases.at(-1)?.text ?? "");
  const pieces = phrases
    .filter(({ text, size }) => size > largest * SMALL || !FOOTNOTE_MARK.test(text))
    .map((phrase) => ({ ...phrase, text: phrase.text.replace(LEADER, " ").trim() }))
    .filter(({ text }) => text)
    .flatMap((phrase) => (signsFollow ? phrase : withSignApart(phrase)));
  const cells: Span[] = [];
  for (const piece of pieces) {
    const last = cells.at(-1);
    if (last && (completes(piece, last) || (signsFollow && CURRENCY.test(piece.text)))) {
      cells[cells.length - 1] = { ...last, text: `${last.text} ${piece.text}`, right: piece.right };
    } else {
      cells.push(piece);
    }
  }
  return cells.map((cell) => (isFigure(cell.text) ? { ...cell, text: closedUp(cell.text) } : cell));
}

/** In a tight table, the next column's "$" comes in one piece with the figure before it. */
function withSignApart(phrase: Span): Span[] {
  const { text, right, size } = phrase;
  if (!ENDS_IN_CURRENCY.test(text) || !/^[^\p{L}]+\s.$/u.test(text)) return [phrase];
  return [
    { ...phrase, text: text.slice(0, -1).trim(), right: right - size },
    { ...phrase, text: text.slice(-1), left: right - size / 2 },
  ];
}

/** Currency signs, brackets and percent signs are often set in columns of their own, and justified words far apart. */
function completes({ text, left, size }: Span, cell: Span): boolean {
  if (CURRENCY.test(cell.text)) return isFigure(text);
  if (CLOSING.test(text)) return isFigure(cell.text);
  return left - cell.right < 1.5 * size && /^\p{Ll}{2}/u.test(text) && !isFigure(text);
}

function closedUp(figure: string): string {
  return figure.replace(/(?<=[\p{Sc}(])\s+|\s+(?=[%)])/gu, "");
}

/** A year, or the day of a date, is more often a column's heading than a value. */
export function isValue({ text }: Span): boolean {
  return isFigure(text) && !YEAR.test(text) && !text.endsWith(",");
}

/** From one baseline to another, in font sizes. */
export function stepBetween(
  upper: Pick<Row, "baseline" | "size">,
  lower: Pick<Row, "baseline" | "size">,
): number {
  return (lower.baseline - upper.baseline) / Math.max(upper.size, lower.size);
}

/** Negative for the gap between two that do not overlap. */
export function overlapOf(a: Stretch, b: Stretch): number {
  return Math.min(a.right, b.right) - Math.max(a.left, b.left);
}

export function middleOf({ left, right }: Stretch): number {
  return (left + right) / 2;
}

export function extentOf(stretches: readonly Stretch[]): Stretch {
  return {
    left: stretches.reduce((least, { left }) => Math.min(least, left), Number.POSITIVE_INFINITY),
    right: stretches.reduce((most, { right }) => Math.max(most, right), Number.NEGATIVE_INFINITY),
  };
}

/** The index of the column that a cell overlaps most, or else is nearest to. */
export function columnOf(cell: Stretch, columns: readonly Stretch[]): number {
  const overlaps = columns.map((column) => overlapOf(cell, column));
  return overlaps.indexOf(Math.max(...overlaps));
}

/** Without the "(a)" that points to a note under the table. A unit, "(m)", has a space before it. */
export function wordingOf(cells: readonly Span[]): string {
  return cells
    .map(({ text }) => text.replace(/(?<=\S)(?:,?\s?\(\d\)|,?\([a-r]\))+(?=:?$)/, ""))
    .join(" ")
    .replace(/(?<=\p{L}-) (?=\p{L})/gu, "");
}

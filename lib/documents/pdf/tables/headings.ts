import { groupRuns, type Span } from "../spans.js";
import { columnOf, extentOf, middleOf, overlapOf, type Stretch, stepBetween, wordingOf } from "./rows.js";

/** The lines of one wrapped heading are at most this many font sizes apart. A rule between two adds more. */
export const WRAPPED = 1.25;
/** How far, in columns, a heading may be off the middle of those that it spans. */
const OFF_CENTRE = 0.3;
const DAY = /^\p{L}{3,9} \d\d?,/u;
const PERIOD = /\b(?:ended|ending|as (?:of|at))\b|^(?:fiscal(?: years?)?|(?:at )?\p{L}{3,9} \d\d?,)$/iu;

/** A heading for each column: all that is stacked above it, from the top down. */
export function headingsOf(cells: readonly Span[], columns: readonly Stretch[]): string[] {
  const lowest = lowestOf(cells);
  // An amount and its percentage may share one heading.
  const width = columns.length / lowest.length;
  const isShared =
    Number.isInteger(width) &&
    lowest.every((cell, index) => Math.floor(columnOf(cell, columns) / width) === index);
  if (!isShared) return stacked(cells, columns);
  const blocks = lowest.map((_, index) => extentOf(columns.slice(index * width, (index + 1) * width)));
  return stacked(cells, blocks).flatMap((heading) => Array.from({ length: width }, () => heading));
}

/** The headings that have no other under them, from left to right. */
function lowestOf(cells: readonly Span[]): Span[] {
  const isAbove = (cell: Span, other: Span): boolean =>
    other.baseline > cell.baseline && overlapOf(cell, other) > 0;
  return cells.filter((cell) => !cells.some((other) => isAbove(cell, other))).sort((a, b) => a.left - b.left);
}

function stacked(cells: readonly Span[], columns: readonly Stretch[]): string[] {
  const stacks = columns.map((): Span[] => []);
  const headed = new Set(lowestOf(cells).map((cell) => columnOf(cell, columns)));
  const isBesideBareColumn = (cell: Span): boolean =>
    [-1, 1]
      .map((side) => columnOf(cell, columns) + side)
      .some((at) => stacks[at]?.length === 0 && !headed.has(at));
  const upwards = cells.toSorted((a, b) => b.baseline - a.baseline);
  for (const tier of groupRuns(upwards, (a, b) => stepBetween(b, a) < 0.4)) {
    tier.sort((a, b) => a.left - b.left);
    const spanning = tier.filter(
      (cell) => tier.length < columns.length && (spans(cell, columns, stacks) || isBesideBareColumn(cell)),
    );
    for (const [index, cell] of tier.entries()) {
      const column = tier.length === columns.length ? index : columnOf(cell, columns);
      if (!spanning.includes(cell)) stacks[column]?.unshift(cell);
    }
    const beside = (cell: Span): Span[] => tier.filter((other) => other !== cell && spanning.includes(other));
    const spanned = spanning.map((cell) => columnsUnder(cell, beside(cell), columns, stacks));
    for (const [index, cell] of spanning.entries()) {
      for (const column of spanned[index] ?? []) stacks[column]?.unshift(cell);
    }
  }
  return stacks.map(wordingOf);
}

function spans(cell: Span, columns: readonly Stretch[], stacks: readonly Span[][]): boolean {
  const covered = columns.filter((column) => overlapOf(cell, column) > (column.right - column.left) / 4);
  const below = stacks[columnOf(cell, columns)]?.[0];
  if (covered.length > 1) return true;
  if (!below) return false;
  const isShared = stacks.filter((stack) => stack[0] === below).length > 1;
  const isAligned = [cell.left - below.left, cell.right - below.right, middleOf(cell) - middleOf(below)].some(
    (offset) => Math.abs(offset) < cell.size,
  );
  return isShared || !isAligned || stepBetween(cell, below) > WRAPPED || PERIOD.test(cell.text);
}

/** The widest run of columns that a heading is centred over, among those that no other heading is nearer to. */
function columnsUnder(
  cell: Span,
  others: readonly Span[],
  columns: readonly Stretch[],
  stacks: readonly Span[][],
): number[] {
  const areas = areasOf(columns);
  const distance = (heading: Span, area: Stretch): number => Math.abs(middleOf(heading) - middleOf(area));
  const open = areas.flatMap((area, column) => {
    const isLower =
      stepBetween(cell, stacks[column]?.[0] ?? { ...cell, baseline: Number.POSITIVE_INFINITY }) > 0.8;
    const isDatedTwice = DAY.test(cell.text) && DAY.test(stacks[column]?.[0]?.text ?? "");
    return isLower && !isDatedTwice && others.every((other) => distance(cell, area) <= distance(other, area))
      ? [column]
      : [];
  });
  for (let width = open.length; width > 1; width--) {
    for (let start = 0; start + width <= open.length; start++) {
      const run = open.slice(start, start + width);
      const [left, right] = [areas[run[0] ?? 0]?.left ?? 0, areas[run.at(-1) ?? 0]?.right ?? 0];
      if (
        run.includes(columnOf(cell, columns)) &&
        distance(cell, { left, right }) < (OFF_CENTRE * (right - left)) / width
      )
        return run;
    }
  }
  const own = columnOf(cell, columns);
  const isOverRepeats = stacks.filter((stack) => stack[0]?.text === stacks[own]?.[0]?.text).length > 1;
  return (PERIOD.test(cell.text) || isOverRepeats) && open.includes(own) ? open : [own];
}

/** Figures are set flush right, so a column reaches back towards the one before it. */
function areasOf(columns: readonly Stretch[]): Stretch[] {
  return columns.map(({ left, right }, index) => {
    const [before, after] = [columns[index - 1], columns[index + 1]];
    const gap = before ? left - before.right : after ? after.left - right : 0;
    return { left: left - gap * 0.75, right };
  });
}

import { endsSentence } from "../wrapping.js";
import { isRightToLeft } from "./right-to-left.js";
import { groupRuns, type Span } from "./spans.js";

/** In font sizes. Table cells are mostly narrower. */
const NARROWEST_COLUMN = 8;
const SHORTEST_COLUMN = 3;

/**
 * Nearly every program draws text in reading order, which no guess from the layout beats. This mends
 * the exceptions: columns of prose drawn line by line across the page, or the last column first.
 */
export function inReadingOrder(phrases: readonly Span[]): readonly Span[] {
  const gutter = likeliestGutter(phrases.filter(isWide));
  if (gutter === undefined) return phrases;
  const crosses = ({ left, right }: Span): boolean => left < gutter && right > gutter;
  return groupRuns(phrases, (a, b) => crosses(a) === crosses(b)).flatMap((band) => {
    const sides = [band.filter(({ left }) => left < gutter), band.filter(({ left }) => left >= gutter)];
    if (!sides.every(isProse) || !isMisdrawn(band.filter(isWide), gutter)) return band;
    if (isRightToLeft(band.map(({ text }) => text).join(""))) sides.reverse();
    return sides.flatMap(inReadingOrder);
  });
}

/** Parts a column of prose from what stands beside it, so that a table there does not take its lines for cells. */
export function sideBySide(phrases: readonly Span[]): (readonly Span[])[] {
  const gutter = likeliestGutter(phrases.filter(isWide));
  if (gutter === undefined) return [phrases];
  const crosses = ({ left, right }: Span): boolean => left < gutter && right > gutter;
  const downwards = phrases.toSorted((a, b) => a.baseline - b.baseline);
  const columns = groupRuns(downwards, (a, b) => crosses(a) === crosses(b)).flatMap((band) => {
    const sides = [band.filter(({ left }) => left < gutter), band.filter(({ left }) => left >= gutter)];
    const areColumns = sides.every((side) => side.filter(isWide).length >= SHORTEST_COLUMN);
    return areColumns && sides.some((side) => isProse(side.filter(isWide))) ? sides : [];
  });
  const parted = new Set(columns.flat());
  return [phrases.filter((phrase) => !parted.has(phrase)), ...columns.flatMap(sideBySide)];
}

function isWide({ left, right, size }: Span): boolean {
  return right - left > NARROWEST_COLUMN * size;
}

/** The upright line that has the most text wholly on either side of it. */
function likeliestGutter(phrases: readonly Span[]): number | undefined {
  const [best] = [...new Set(phrases.map(({ left }) => Math.floor(left) - 1))]
    .map((gutter) => ({
      gutter,
      lines: Math.min(
        phrases.filter(({ right }) => right <= gutter).length,
        phrases.filter(({ left }) => left >= gutter).length,
      ),
    }))
    .sort((a, b) => b.lines - a.lines);
  return best && best.lines >= SHORTEST_COLUMN ? best.gutter : undefined;
}

/** Sentences run on from line to line, as they do not down a table's column. */
function isProse(column: readonly Span[]): boolean {
  const lines = column.filter(isWide).map(({ text }) => text);
  const runOn = lines
    .slice(1)
    .filter((line, index) => !endsSentence(lines[index] ?? "") && /^[\p{Ll}\p{Lo}]/u.test(line));
  return lines.length >= Math.max(SHORTEST_COLUMN, column.length / 2) && runOn.length >= lines.length / 3;
}

/** A table drawn cell by cell also changes sides, but only every few lines. */
function isMisdrawn(lines: readonly Span[], gutter: number): boolean {
  const runs = groupRuns(lines, (a, b) => a.left < gutter === b.left < gutter);
  const alternations = runs.filter((run) => run.length === 1).length;
  return runs.length === 2 || alternations >= Math.max(runs.length * 0.45, SHORTEST_COLUMN);
}

import type { Line } from "tesseract.js";
import { groupRuns, type Span } from "../pdf/spans.js";
import { joinsWithoutSpace } from "../wrapping.js";

/** Words are measured as if on a sheet of US Letter, in the points that the PDF layout expects. */
const PAGE_POINTS = 792;
/** The type size, as a share of the height that Tesseract gives a row. */
const SIZE_OF_ROW = 0.85;
/** Measured heights of one type size differ by this much from line to line. */
const SIZE_NOISE = 0.2;
/** As shares of the type size. Between these, a gap may be a stretched space or may part columns. */
const GAP = { space: 1, columns: 3 };
/** A gap parts columns if it is open on this share of the rows within reach, above and below. */
const GUTTER = { share: 0.6, reach: 8 };

interface Word extends Span {
  /** Of its line, in Tesseract's reading order. */
  order: number;
}

/** The stretches of text that Tesseract found. Its own lines break at the wide spaces of justified print. */
export function phrasesOf(lines: readonly Line[], pictureHeight: number): Span[] {
  const words = wordsOf(lines, pictureHeight).sort((a, b) => a.baseline - b.baseline);
  const rows = groupRuns(words, (a, b) => b.baseline - a.baseline < Math.min(a.size, b.size) * 0.3);
  for (const row of rows) row.sort((a, b) => a.left - b.left);
  const phrases = rows.flatMap((row, at) => {
    const near = rows
      .slice(Math.max(0, at - GUTTER.reach), at + GUTTER.reach + 1)
      .filter((other) => other !== row);
    return groupRuns(row, (a, b) => !areApart(a, b, near)).map(joined);
  });
  return phrases.sort((a, b) => a.order - b.order).map(({ order: _, ...span }) => span);
}

function wordsOf(lines: readonly Line[], pictureHeight: number): Word[] {
  const points = PAGE_POINTS / pictureHeight;
  const usualOf = (measure: (line: Line) => number): number => {
    const values = lines.flatMap((line) => line.words.map(() => measure(line)));
    return values.sort((a, b) => a - b)[values.length >> 1] ?? 0;
  };
  const slope = usualOf(({ baseline: { x0, x1, y0, y1 } }) => (y1 - y0) / (x1 - x0 || 1));
  const usual = { height: usualOf(heightOf), letter: usualOf(letterWidthOf) };
  return lines.flatMap((line, order) => {
    // Brackets make a line taller and capitals make it wider, but only larger type does both.
    const scale = Math.min(heightOf(line) / usual.height, letterWidthOf(line) / usual.letter);
    const { x0, x1, y0, y1 } = line.baseline;
    const baseline = (y0 + y1 - slope * (x0 + x1)) / 2;
    return line.words.map(({ text, bbox }) => ({
      text,
      order,
      left: (bbox.x0 + slope * baseline) * points,
      right: (bbox.x1 + slope * baseline) * points,
      baseline: baseline * points,
      size: usual.height * (scale > 1 + SIZE_NOISE ? scale : 1) * points,
      depth: baseline / pictureHeight,
    }));
  });
}

function heightOf({ rowAttributes }: Line): number {
  return rowAttributes.rowHeight * SIZE_OF_ROW;
}

function letterWidthOf({ words }: Line): number {
  const width = words.reduce((sum, { bbox }) => sum + bbox.x1 - bbox.x0, 0);
  return width / words.reduce((sum, { text }) => sum + text.length, 0);
}

function areApart(a: Word, b: Word, nearRows: readonly Word[][]): boolean {
  const gap = (b.left - a.right) / a.size;
  if (gap < GAP.space) return false;
  if (gap > GAP.columns || !/\p{L}/u.test(a.text + b.text)) return true;
  const reaches = (left: number, right: number) => (row: readonly Word[]) =>
    row.some((word) => word.right > left && word.left < right);
  // The rows of another column say nothing of a gap in this one.
  const beside = nearRows.filter(reaches(a.right - a.size, b.left + a.size));
  const openAt = (x: number): number =>
    beside.length - beside.filter(reaches(x - a.size / 4, x + a.size / 4)).length;
  // An indent or a short line widens the gap on one side of the gutter.
  const open = Math.max(...[a.right + a.size / 2, (a.right + b.left) / 2, b.left - a.size / 2].map(openAt));
  return open >= Math.max(2, beside.length * GUTTER.share);
}

function joined(words: [Word, ...Word[]], column: number): Word {
  const isRightToLeft = /[\p{sc=Arabic}\p{sc=Hebrew}]/u.test(words[words.length >> 1]?.text ?? "");
  const text = (isRightToLeft ? words.toReversed() : words)
    .map(({ text }) => text)
    .reduce((line, word) => line + (joinsWithoutSpace(line.slice(-1), word.charAt(0)) ? "" : " ") + word);
  return {
    ...words[0],
    // A thin opening bracket is often missed, and with it a figure's sign.
    text: column > 0 ? text.replace(/^[\d,.]+\)$/, "($&") : text,
    right: Math.max(...words.map(({ right }) => right)),
  };
}

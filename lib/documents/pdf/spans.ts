import { raised } from "../../text/characters.js";
import type { Table } from "../../text/table.js";
import { joinsWithoutSpace } from "../wrapping.js";
import { inLogicalOrder, withSeamsMended } from "./right-to-left.js";

/** Text on one baseline. Lengths are in points, and `baseline` grows towards the next line. */
export interface Span {
  text: string;
  left: number;
  right: number;
  baseline: number;
  size: number;
  /** How far down the page: 0 at the top edge, 1 at the bottom. */
  depth: number;
  /** Tells fonts apart, but does not say which is bold. */
  font?: string;
  /** Where the span stands for a whole table. */
  table?: PrintedTable;
}

export interface PrintedTable extends Table {
  /** Where each column of values ends on the right. */
  edges: readonly number[];
}

/** Why some or all of a page was not read. */
export type Flaw = "scanned" | "unmapped" | "damaged";

export interface Page {
  number: number;
  lines: Span[];
  flaw?: Flaw;
  ocr?: boolean;
}

/** Gaps, as shares of the font size. */
const WORD_GAP = 0.15;
const PHRASE_GAP = 0.9;
const CELL_GAP = 1.5;
/** Figures stand closer than words do before they are one phrase. */
const FIGURE_GAP = 0.4;

const AMOUNT = String.raw`(?:\d[\d.,'’]*(?:\s\d{3}[\d.,]*)*|\.\d+|[-–—−]{1,3})`;
const FIGURE = new RegExp(
  String.raw`^[-+−–(\s]*(?:\p{Lu}{0,2}\p{Sc})?[-+−–(\s]*${AMOUNT}[\s)%\p{Sc}]*(?:x|pts?\.?|bps|\(\w\)|[*⁰¹²³⁴-⁹]+)?$|^(?:n/?[am]|n\.[am]\.|\*{1,2}|#)$`,
  "iu",
);

/** Whether a text is all that a cell of figures holds: "$ (1,577)", "12.5%", "n/a", or a dash for nothing. */
export function isFigure(text: string): boolean {
  return text.length < 30 && FIGURE.test(text.trim());
}

/** Joins the pieces that a PDF draws into phrases: stretches of a line with no wide gap. */
export function phrasesOf(pieces: readonly Span[]): Span[] {
  const visible = pieces.filter(({ text }) => text.trim());
  return groupRuns(visible, shareBaseline).flatMap((row) => {
    const sorted = row
      .sort((a, b) => a.left - b.left)
      .filter((piece, index) => !isOverprint(piece, row[index - 1]));
    return groupRuns(sorted, sharePhrase).map(merge);
  });
}

function sharePhrase(a: Span, b: Span): boolean {
  const startsCell = /^\p{Sc}$/u.test(b.text) || (isFigure(a.text) && isFigure(b.text));
  return gapBetween(a, b) < (startsCell ? FIGURE_GAP : PHRASE_GAP);
}

/** Joins phrases that follow each other on one baseline. A tab stands between a table's cells. */
export function joinRows(phrases: readonly Span[]): Span[] {
  return groupRuns(phrases, (a, b) => !a.table && !b.table && shareBaseline(a, b)).map(merge);
}

/** Splits a list wherever two neighbours do not belong together. */
export function groupRuns<Item>(
  items: readonly Item[],
  together: (a: Item, b: Item) => boolean,
): [Item, ...Item[]][] {
  const runs: [Item, ...Item[]][] = [];
  for (const item of items) {
    const run = runs.at(-1);
    if (run && together(run.at(-1) ?? run[0], item)) run.push(item);
    else runs.push([item]);
  }
  return runs;
}

function shareBaseline(a: Span, b: Span): boolean {
  return Math.abs(a.baseline - b.baseline) < 0.6 * Math.max(a.size, b.size);
}

function gapBetween(a: Span, b: Span): number {
  return Math.max(b.left - a.right, a.left - b.right) / Math.max(a.size, b.size);
}

/** Bold type and shadows are often faked by drawing the text twice. */
function isOverprint(piece: Span, previous: Span | undefined): boolean {
  return piece.text === previous?.text && piece.left - previous.left < (previous.right - previous.left) / 4;
}

function merge(spans: readonly [Span, ...Span[]]): Span {
  if (spans.length === 1) return spans[0];
  const main = spans.reduce((a, b) => (b.right - b.left > a.right - a.left ? b : a));
  const isRaised = (span: Span): boolean =>
    span.size < main.size * 0.9 && main.baseline - span.baseline > main.size * 0.2;
  const pieces = spans.flatMap((span, index) => [
    { text: separator(spans[index - 1], span) },
    { text: isRaised(span) ? raised(span.text) : span.text },
  ]);
  return {
    ...main,
    text: withSeamsMended(inLogicalOrder(pieces).reduce((line, { text }) => line + text, "")),
    left: spans.reduce((left, span) => Math.min(left, span.left), main.left),
    right: spans.reduce((right, span) => Math.max(right, span.right), main.right),
  };
}

function separator(before: Span | undefined, after: Span): string {
  const gap = before ? gapBetween(before, after) : 0;
  if (!before || gap < WORD_GAP) return "";
  if (gap < PHRASE_GAP && joinsWithoutSpace(before.text.slice(-1), after.text.charAt(0))) return "";
  return gap < CELL_GAP ? " " : "\t";
}

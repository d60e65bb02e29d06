import type { Cell } from "../../text/table.js";
import { type Figure, isPercent, times } from "../figures/figure.js";
import { figuresIn } from "../figures/read.js";
import { type Mention, periodIn, readStatement } from "../statement.js";

/** A cell's figure, with its table's unit applied. Its `terms` are its row's. */
export interface CellValue extends Mention {
  cell: Cell;
  /** The figure as the table prints it. */
  printed: Figure;
  /** False where the table names no scale, which may then stand on another page. */
  isScaled: boolean;
  columnTerms: string[];
}

const AMOUNT = /^[$€£¥]?\s*\(?[$€£¥]?\s*(?:[-−]?\d[\d,.]*|[-–—])\s*%?\)?\s*%?$/;
const PER_SHARE = /\bper (?:\w+ ){0,2}share\b|\bEPS\b/i;
const SCALES: [number, RegExp][] = [
  [1e3, /\b(?:thousands?|tausend|tsd|milliers)\b|\b000s?\b|\p{Sc} ?k\b/iu],
  [1e6, /\b(?:millions?|millionen|millones|mio)\b|(?:\p{Sc}|USD|EUR|GBP) ?mm?\b/iu],
  [1e9, /\b(?:billions?|bn|mrd)\b/i],
];

export function valuesOfCell(cell: Cell, language: string): CellValue[] {
  const { text, row, column, unit, caption } = cell;
  const label = { cell, terms: wordsOnly(row, language), columnTerms: wordsOnly(column, language) };
  const ofColumn = periodIn(column, language);
  const dated = ofColumn.years.length > 0 ? ofColumn : periodIn(`${column} ${row}`, language);
  const ofTable = periodIn(caption, language);
  const period = { ...dated, months: ofColumn.months ?? dated.months ?? ofTable.months };
  const common = { ...label, period, hasOwnPeriod: true };
  if (!AMOUNT.test(text)) {
    const { mentions } = readStatement(text, language);
    return mentions.map((mention) => ({ ...mention, ...common, printed: mention.figure, isScaled: true }));
  }

  const isShare = text.includes("%") || (/%|\bpercent/i.test(`${row} ${column}`) && !/\p{Sc}/u.test(text));
  const currency = isShare ? "" : (/\p{Sc}/u.exec(text)?.[0] ?? "");
  // A dash is nil, and brackets are a minus.
  const digits = /\d[\d,.]*/.exec(text)?.[0] ?? "0";
  const [read] = figuresIn(`${currency}${digits}${isShare ? "%" : ""}`, language);
  if (!read) return [];
  const printed = times(read, /[-−(]/.test(text) ? -1 : 1);
  const isUnscaled = isPercent(read) || (PER_SHARE.test(`${row} ${column}`) && digits.includes("."));
  const scale = isUnscaled ? 1 : [row, column, unit].map(scaleIn).find(Boolean);
  const figure = scale ? { ...times(printed, scale), scale, kind: read.unit ? read.kind : "count" } : printed;
  return [{ ...common, figure, printed, isScaled: scale !== undefined, text, before: "", after: "" }];
}

/** "Net sales, 2023: $14,694 million". It has no word of its own, so it serves in any language. */
export function describeCell({ cell: { row, column, text }, figure }: CellValue): string {
  const scale = { 1e3: " thousand", 1e6: " million", 1e9: " billion" }[figure.scale];
  const isBare = AMOUNT.test(text);
  const amount = isBare ? text.replace(/\s/g, "").replace(/^(\p{Sc}?)\((.*)\)/u, "-$1$2") : text;
  return `${[row, column].filter(Boolean).join(", ")}: ${amount}${(isBare && scale) || ""}`;
}

function wordsOnly(label: string, language: string): string[] {
  return [...readStatement(label, language).terms];
}

/** "In millions, except shares in thousands" is in millions. */
function scaleIn(text: string): number | undefined {
  const found = SCALES.map(([scale, words]) => ({ scale, at: text.search(words) })).filter(
    ({ at }) => at >= 0,
  );
  return found.toSorted((a, b) => a.at - b.at)[0]?.scale;
}

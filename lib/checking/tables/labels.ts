import { termsOf } from "../../text/terms.js";
import { shareIn } from "../../text/words.js";
import type { Mention } from "../statement.js";
import type { CellValue } from "./cells.js";

/** Words that give a figure without saying what it is. */
const FILLER = new Set(
  termsOf(
    "total amounted totaled totalled stood reached reported recorded came flat figure company year quarter ended month twelve three",
    "en",
  ),
);
/** By their stems. */
const SAME_LINE_ITEM = new Map(
  Object.entries({ sale: "revenu", turnov: "revenu", profit: "incom", earn: "incom", expens: "cost" }),
);
const TOTAL = /\btotal$/i;

/** Whether `terms` have over `share` of the words of a cell's row, or say little that its row and column do not. */
export function namesRow(terms: Iterable<string>, value: CellValue, share: number): boolean {
  const [said, row] = [lineItem(terms), lineItem(value.terms)];
  const shared = shareIn(row, said);
  const known = shareIn(said, [...row, ...lineItem(value.columnTerms)]);
  return row.length === 0 || shared === 1 || shared > share || known >= Math.max(share, 2 / 3);
}

/** Whether `terms` have every word of a row's own label, whatever group it stands in. */
export function namesWholeRow(terms: readonly string[], { cell }: CellValue): boolean {
  const label = termsOf(cell.row.replace(/.*: |\(.*?\)/g, ""), "en").filter(
    (term) => term !== "net" && !/\d|^fiscal$/.test(term),
  );
  return shareIn(lineItem(label), lineItem(terms)) === 1;
}

/** Whether a figure's words are those of a cell's row, and no more. */
export function namesOnlyRow({ terms, before }: Mention, value: CellValue): boolean {
  // A table seldom names its company, as in "Amcor's net sales".
  const owners = termsOf(before.match(/\S+['’]s\b/g)?.join(" ") ?? "", "en");
  const said = telling(terms).filter((term) => !owners.includes(term));
  return (
    shareIn(telling(value.terms), terms) === 1 && shareIn(said, [...value.terms, ...value.columnTerms]) === 1
  );
}

/** The share of the words that tell `own`'s column from `other`'s which `terms` have. */
export function namesColumn(terms: ReadonlySet<string>, own: CellValue, other: CellValue): number {
  return shareIn(
    telling(own.columnTerms).filter((term) => !other.columnTerms.includes(term)),
    terms,
  );
}

/** A segment's figure, where the claim names no segment and the row has a total. */
export function isUnnamedPart(
  terms: ReadonlySet<string>,
  value: CellValue,
  row: readonly { column: string }[],
): boolean {
  const part = telling(value.columnTerms);
  const hasTotal = !TOTAL.test(value.cell.column) && row.some(({ column }) => TOTAL.test(column));
  return hasTotal && part.length > 0 && shareIn(part, terms) === 0;
}

function telling(terms: Iterable<string>): string[] {
  return [...terms].filter((term) => !FILLER.has(term));
}

function lineItem(terms: Iterable<string>): string[] {
  return telling(terms).map((term) => SAME_LINE_ITEM.get(term) ?? term);
}

import { isPercent } from "../../checking/figures/figure.js";
import { valuesOfCell } from "../../checking/tables/cells.js";
import { type Cell, type FoundTable, statesUnit } from "../../text/table.js";

const AMOUNT = /^(\p{Sc}?)\s?([(\-−]?)\s?(\p{Sc}?)(\d[\d,.]*)\)?\s?%?\)?$/u;
const SCALES: Record<number, string> = { 1000: " thousand", 1000000: " million", 1000000000: " billion" };
const NOT_MONEY =
  /\b(?:weighted|average)\b.*\bshares\b|^shares\b|\bshares (?:used|outstanding)\b|\bnumber of\b|\bcents\b/i;

/** "Net sales, Year Ended June 30, 2023: $14,694 million". It has no word of its own, so it serves in any language. */
export function describeCells(cells: readonly Cell[], table: FoundTable, language: string): string {
  const [corner = ""] = table.columns;
  const label = cells[0]?.row ?? "";
  // A row that is only a number or a code needs the name of its column: "Order 19993".
  const row = /\p{Ll}|\p{L}{4}/u.test(label) || statesUnit(corner) ? label : `${corner} ${label}`.trim();
  const values = cells.map((cell) =>
    [cell.column, withUnit(cell, table, language)].filter(Boolean).join(": "),
  );
  return [row, values.join("; ")].filter(Boolean).join(cells[0]?.column ? ", " : ": ");
}

/** Brackets are a minus. The currency stands only beside a column's first figure, and the scale above the table. */
function withUnit(cell: Cell, table: FoundTable, language: string): string {
  const [, before, minus, after, digits] = AMOUNT.exec(cell.text) ?? [];
  const [value] = digits ? valuesOfCell(cell, language) : [];
  if (!value) return cell.text;
  const sign = minus ? "-" : "";
  if (isPercent(value.figure)) return `${sign}${digits}%`;
  const scale = SCALES[value.figure.scale] ?? "";
  const isMoney = scale && !NOT_MONEY.test(`${cell.row} ${cell.column}`);
  return `${sign}${before || after || (isMoney ? currencyOf(cell, table) : "")}${digits}${scale}`;
}

function currencyOf({ column, unit }: Cell, { cells }: FoundTable): string {
  const inColumn = cells.filter((other) => other.column === column).map(({ text }) => text);
  return /\p{Sc}/u.exec([column, unit.replace(/\bdollars\b/i, "$"), ...inColumn].join(" "))?.[0] ?? "";
}

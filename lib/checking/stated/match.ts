import { shareIn } from "../../text/words.js";
import type { Value } from "../evidence.js";
import {
  agrees,
  amountOf,
  comparable,
  type Figure,
  isDate,
  isPercent,
  sameNumber,
  significantDigits,
  times,
} from "../figures/figure.js";
import { clashes, isSamePeriod } from "../figures/period.js";
import type { Check } from "../findings.js";
import type { Mention } from "../statement.js";
import type { CellValue } from "../tables/cells.js";

const RATE = /change|growth|margin|rate|ratio|\bvs\b/i;
const PER =
  /^ ?(?:(?:per|an?|each|every) |\/ ?)(second|minute|hour|day|week|month|year)\b(?! (?:ago|later|earlier))/;
const OUTGOING =
  /\b(?:los[st]|deficit|negative|down|f[ae]ll|declin|decreas|drop|lower|reduc|outflow|used|cost|expens|tax|pa(?:id|y)|spen)/i;
const INCOMING = /\b(?:profit|income|earnings|earned|grew|growth|rose|increased?|up)\b/i;

export function isCell(value: Value): value is Value & CellValue {
  return "cell" in value;
}

/** Whether a figure of the evidence is the claim's, by its value alone. */
export function bearsOut(value: Value, mention: Mention, { claim }: Check): boolean {
  const readings = readingsOf(mention.figure, value);
  if (readings.some(([claimed, stated]) => agrees(claimed, stated))) {
    const [claimed, stated] = [mention, value].map(({ after }) => PER.exec(after)?.[1]);
    return !claimed || !stated || claimed === stated;
  }
  if (
    mention.figure.bound.startsWith("at ") ||
    !readings.some(([claimed, stated]) => agrees(claimed, times(stated, -1)))
  )
    return false;
  // A cost shown as (1,577) is a cost of 1,577, but a loss is no profit.
  if (amountOf(mention.figure) < 0) return OUTGOING.test(value.excerpt.text);
  if (OUTGOING.test(claim.text)) return true;
  return (
    isCell(value) &&
    !isPercent(value.figure) &&
    !(INCOMING.test(mention.before + mention.after) && INCOMING.test(value.cell.row.replace(/.*: /, "")))
  );
}

export function isClaimed(value: Value, check: Check): boolean {
  return check.claim.mentions.some((mention) => bearsOut(value, mention, check));
}

/** Whether one could have been written for the other. */
export function isOfSameSort({ figure }: Mention, value: Value): boolean {
  if (isCell(value))
    return isDate(figure) ? figure.kind === value.figure.kind : isPercent(figure) === isPercent(value.figure);
  return (
    comparable(figure, value.figure) &&
    (figure.unit?.system === value.figure.unit?.system || sameNumber(figure, value.figure))
  );
}

/** Higher the likelier it is that the two figures are of one thing. */
export function closeness(mention: Mention, value: Value, { terms, quoted }: Check): number {
  const words = shareIn(value.terms, mention.terms) + shareIn(mention.terms, value.excerpt.terms);
  const period =
    Number(isSamePeriod(mention.period, value.period)) - Number(clashes(mention.period, value.period));
  const column = isCell(value) ? shareIn(value.columnTerms, terms) : 0;
  return words + period + column + Number(quoted.includes(value.excerpt)) / 2;
}

/** "$20 per month". */
export function withRate({ text, after }: Mention): string {
  return text + (PER.exec(after)?.[0] ?? "");
}

/** A claim may give a cell in its table's unit, or as printed. */
function readingsOf(claimed: Figure, value: Value): [Figure, Figure][] {
  if (!isCell(value)) return [[claimed, value.figure]];
  const { figure, printed, isScaled, cell } = value;
  // A table may print the percent sign in the first row of a column alone.
  const mayBeRate = isPercent(figure) || (!figure.unit && (!isScaled || RATE.test(cell.row + cell.column)));
  if (isPercent(claimed) ? !mayBeRate : isPercent(figure) && claimed.scale > 1) return [];
  const asPrinted: [Figure, Figure][] =
    claimed.scale === 1 || !isScaled ? [[times(claimed, 1 / claimed.scale), printed]] : [];
  // Many digits show a figure whose scale the claim has left to its context, as in "Revenue in millions: 6,779.5".
  const isBare =
    claimed.scale === 1 &&
    (claimed.unit?.dimension ?? "money") === "money" &&
    significantDigits(amountOf(claimed)) >= 4;
  const rescaled = (isBare && isScaled ? [1e6, 1e9] : []).map((scale): [Figure, Figure] => [
    times(claimed, scale),
    figure,
  ]);
  return [[claimed, figure], ...asPrinted, ...rescaled];
}

import { termsOf } from "../../text/terms.js";
import { bestOf, shareIn } from "../../text/words.js";
import type { Value } from "../evidence.js";
import { isDate } from "../figures/figure.js";
import { clashes, isSamePeriod } from "../figures/period.js";
import { type Check, contradictedBy, type Judgement } from "../findings.js";
import { isFiscalYear, type Mention } from "../statement.js";
import { type CellValue, describeCell } from "../tables/cells.js";
import { namesColumn, namesOnlyRow, namesRow } from "../tables/labels.js";
import { describe, type Found } from "./find.js";
import { closeness, isCell, isClaimed, isOfSameSort, withRate } from "./match.js";

/** From this share of words in common, two figures are said of the same thing. */
const RESTATED = 0.75;
const LONGEST_SUBJECT = 3;

/** The contradiction, if the evidence gives another figure for the very thing that the claim gives this one for. */
export function contradictionOf(
  mention: Mention,
  { stated, misplaced }: Found,
  check: Check,
): Judgement | undefined {
  const right = misplaced?.right ?? rivalOf(mention, stated?.value, check);
  if (!right) return undefined;
  const cell = isCell(right) ? describeCell(right) : undefined;
  const note = misplaced
    ? `The source has ${describe(right)}. The claim's figure is from ${describe(misplaced.value)}.`
    : `The source says ${cell ?? withRate(right)}, not ${withRate(mention)}.`;
  return contradictedBy([right.excerpt], { note, figure: mention.text, ...(cell && { cell }) });
}

/** `stated` is where the evidence does have the claim's figure. */
function rivalOf(mention: Mention, stated: Value | undefined, check: Check): Value | undefined {
  const { claim, quoted, evidence, hasModelSupport } = check;
  // A date beside an amount is its period, and is weighed with it.
  if (stated && isDate(mention.figure) && claim.mentions.some(({ figure }) => !isDate(figure)))
    return undefined;
  const isOpen = (value: Value): boolean =>
    isOfSameSort(mention, value) && !clashes(mention.period, value.period) && !isClaimed(value, check);

  const isInItsRow = stated && (!isCell(stated) || namesRow(mention.terms, stated, 1));
  const cells = isInItsRow
    ? []
    : check.values.filter(isCell).filter((value) => namesCell(mention, value, check) && isOpen(value));

  const isInItsPlace = stated && shareIn(stated.terms, mention.terms) >= RESTATED;
  const inProse = isInItsPlace
    ? []
    : quoted
        .flatMap((excerpt) => evidence.valuesIn(excerpt))
        .filter((value) => !isCell(value) && isOpen(value));
  // A model that quotes a sentence for the claim has said that the two are about one thing.
  const isQuotedFor = ({ excerpt }: Value): boolean =>
    hasModelSupport &&
    !stated &&
    inProse.length === 1 &&
    (excerpt.language !== claim.language ||
      (mention.figure.kind === "measure" && shareIn(mention.terms, excerpt.terms) >= 0.5));
  const sentences = inProse.filter((value) => isQuotedFor(value) || restates(mention, value, check));
  // With several figures for the same words, the claim's may be their sum.
  const isAmbiguous = new Set(sentences.map(({ excerpt }) => excerpt)).size > 1;
  return bestOf([...cells, ...(isAmbiguous ? [] : sentences)], (value) => closeness(mention, value, check));
}

/** Whether the claim names this cell's row and no more, and the row has no other cell that it could mean. */
function namesCell(mention: Mention, value: Value & CellValue, { evidence, terms }: Check): boolean {
  const isDated = mention.period.years.length === 0 || isSamePeriod(mention.period, value.period);
  if (!isDated || !value.terms.some((term) => mention.terms.includes(term)) || !namesOnlyRow(mention, value))
    return false;
  const others = evidence
    .valuesIn(value.excerpt)
    .filter(isCell)
    .filter((other) => other !== value && isOfSameSort(mention, other));
  return others.every(
    (other) => clashes(mention.period, other.period) || namesColumn(terms, value, other) === 1,
  );
}

/** Whether the claim and a sentence use the same words of their two figures. */
function restates(mention: Mention, value: Value, { claim, evidence }: Check): boolean {
  const { figure, period } = mention;
  if (isFiscalYear(mention) || !period.years.every((year) => value.period.years.includes(year))) return false;
  // "Two plants" are not the source's "450 pumps".
  const [counted, other] = [mention, value].map(
    ({ after }) => termsOf(after.split(" ", 2).join(" "), claim.language)[0],
  );
  if (figure.kind === "count" && figure.scale === 1 && counted !== other) return false;

  // The source may say "it" for the subject of the sentence before.
  const { text, terms } = value.excerpt;
  const previous = evidence.excerpts[evidence.excerpts.indexOf(value.excerpt) - 1];
  const subject = /^(?:It|Its|They|Their|He|She)\b/.test(text) ? (previous?.terms ?? claim.terms) : new Set();
  const said = [...claim.terms].filter(
    (term, index) => terms.has(term) || index >= LONGEST_SUBJECT || !subject.has(term),
  );
  const hasSameWords = shareIn(said, terms) >= RESTATED && shareIn(value.terms, claim.terms) >= 0.5;
  return hasSameWords && mention.terms.slice(-1).every((term) => value.terms.includes(term));
}

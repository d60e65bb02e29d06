import { termsOf } from "../../text/terms.js";
import { bestOf, shareIn } from "../../text/words.js";
import { directionOf, isChange } from "../arithmetic/implied.js";
import type { Value } from "../evidence.js";
import { amountOf, comparable, isDate, isPercent, sameNumber, significantDigits } from "../figures/figure.js";
import { clashes, isSamePeriod } from "../figures/period.js";
import type { Basis, Check } from "../findings.js";
import { isSmallCount, type Mention } from "../statement.js";
import { describeCell } from "../tables/cells.js";
import { isUnnamedPart, namesColumn, namesRow } from "../tables/labels.js";
import { bearsOut, closeness, isCell, isClaimed, isOfSameSort } from "./match.js";

/** Where the evidence has a claim's figure: in its place, or only beside the figure that is in its place. */
export interface Found {
  stated?: Basis & { value: Value };
  misplaced?: { value: Value; right: Value };
}

/** A figure of so many digits is not in the evidence by chance, whatever words the claim has for it. */
const DISTINCTIVE_DIGITS = 3;
const MOST_PLACES = 12;
const ABBREVIATION = /\b(?!FY|US|Q\d)\p{Lu}\p{L}*[&\p{Lu}]\p{L}*|\b[CcOo]a?pex\b/gu;

export function findFigure(mention: Mention, check: Check): Found {
  const places = check.values
    .filter((value) => bearsOut(value, mention, check) && isRelevant(value, mention, check))
    .map((value) => ({ value, rank: closeness(mention, value, check) }))
    .toSorted((a, b) => b.rank - a.rank);
  let misplaced: Found["misplaced"];
  let doubted: Found["stated"];
  for (const { value } of places.slice(0, MOST_PLACES)) {
    const right = isDate(mention.figure) ? undefined : neighbourMeant(mention, value, check);
    if (right) {
      misplaced ??= { value, right };
      continue;
    }
    const amount = amountOf((isLoose(mention, value) ? mention : value).figure);
    const doubt = isDate(mention.figure) ? undefined : doubtAboutPlace(mention, value, check);
    const stated = { mention, value, amount, doubt, excerpts: [value.excerpt] };
    if (!doubt || !isCell(value)) return { stated: doubt ? (doubted ?? stated) : stated };
    doubted ??= stated;
  }
  return doubted ? { stated: doubted } : { misplaced };
}

export function describe(value: Value): string {
  return isCell(value)
    ? describeCell(value)
    : `${value.period.years.join(" and ") || "another time"}: ${value.text}`;
}

/** Any larger number fits "over 100". */
function isLoose({ figure }: Mention, value: Value): boolean {
  return figure.bound.startsWith("at ") && !sameNumber(figure, value.figure);
}

function isRelevant(value: Value, mention: Mention, { quoted, terms, hasModelSupport }: Check): boolean {
  const isQuoted = quoted.includes(value.excerpt);
  if (isLoose(mention, value))
    return (
      isQuoted && isOfSameSort(mention, value) && (hasModelSupport || shareIn(value.terms, mention.terms) > 0)
    );
  // The "two" of "two reasons" is in every table.
  if (isCell(value) && isSmallCount(mention) && !mention.figure.unit)
    return mention.terms.length === 0 || namesRow(terms, value, 0.5);
  const isDistinctive = significantDigits(amountOf(mention.figure)) >= DISTINCTIVE_DIGITS;
  return isQuoted || isDistinctive || isDate(mention.figure) || shareIn([...terms], value.excerpt.terms) > 0;
}

/** If `value` is of another period or column than the claim says, its neighbour that is of the right one. */
function neighbourMeant(mention: Mention, value: Value, check: Check): Value | undefined {
  const isMisdated = value.hasOwnPeriod && clashes(mention.period, value.period);
  const said = mention.inAnswer ? new Set(mention.terms) : check.terms;
  // In "Sales were 6 in 2023, after 5" the 6 is taken, so the 5 is not given for 2023.
  const isFree = (other: Value): boolean => Boolean(mention.inAnswer) || !isClaimed(other, check);
  const isMeant = (other: Value): boolean => {
    if (isCell(other) && isCell(value)) {
      if (!isMisdated)
        return (
          namesColumn(said, other, value) === 1 && namesColumn(said, value, other) === 0 && isFree(other)
        );
      const isDated = other.period.years.length > 0 || value.period.years.length === 0;
      return isDated && (mention.hasOwnPeriod || isFree(other));
    }
    if (
      !mention.hasOwnPeriod ||
      !isSamePeriod(mention.period, other.period) ||
      !comparable(other.figure, value.figure)
    )
      return false;
    // In "6, compared to 5 in 2021" the 6 is not of 2021.
    const isSetAgainst =
      value.period.years.length === 0 &&
      /\b(?:compared (?:to|with)|from|versus) \p{Sc}?$/u.test(other.before);
    return isMisdated || (isSetAgainst && isFree(other));
  };
  const neighbours = check.values.filter(
    (other) =>
      isBeside(value, other) &&
      !clashes(mention.period, other.period) &&
      !bearsOut(other, mention, check) &&
      isMeant(other),
  );
  const segmentOf = (each: Value): string | undefined => (isCell(each) ? each.columnTerms.at(-1) : undefined);
  return bestOf(
    neighbours,
    (other) => closeness(mention, other, check) + Number(segmentOf(other) === segmentOf(value)) / 2,
  );
}

/** In one sentence or row, or in one column of rows that differ only in their year. */
function isBeside(value: Value, other: Value): boolean {
  const isAlike =
    other.hasOwnPeriod && !isDate(other.figure) && isPercent(other.figure) === isPercent(value.figure);
  if (!isAlike || other.excerpt.source !== value.excerpt.source || other.excerpt.head !== value.excerpt.head)
    return false;
  if (other.excerpt === value.excerpt) return true;
  return (
    isCell(other) &&
    isCell(value) &&
    other.cell.column === value.cell.column &&
    other.terms.join() === value.terms.join()
  );
}

/** Why the evidence may be giving this figure for something else. */
function doubtAboutPlace(mention: Mention, value: Value, check: Check): string | undefined {
  const { claim, quoted, evidence, terms } = check;
  const elsewhere = `The source gives that figure for ${describe(value)}.`;
  const isMisdated =
    mention.hasOwnPeriod &&
    value.hasOwnPeriod &&
    clashes({ ...mention.period, months: undefined }, value.period);
  if (isCell(value)) {
    // Code cannot read "COGS", so an abbreviation that the evidence lacks may stand for any row.
    const isAbbreviated = claim.text
      .match(ABBREVIATION)
      ?.some((word) => !evidence.has(termsOf(word, "en").join("")));
    const isNamed =
      mention.terms.length === 0 ||
      isAbbreviated ||
      namesRow(terms, value, 0.5) ||
      namesRow(mention.terms, value, 1);
    const isOtherWay =
      isChange(mention) &&
      isPercent(mention.figure) &&
      directionOf(mention.before + mention.after) < 0 &&
      amountOf(value.figure) > 0;
    return isMisdated || !isNamed || isOtherWay || isUnnamedPart(terms, value, value.excerpt.cells)
      ? elsewhere
      : undefined;
  }
  if (isMisdated && !mention.period.isFiscal) return elsewhere;
  if (/(?<!compared) to \p{Sc}?$/u.test(mention.before) && /\bfrom \p{Sc}?$/u.test(value.before))
    return `The source has ${value.text} as the start of a change, not as its end.`;
  const [best] = quoted;
  if (!best || best === value.excerpt || !/\d/.test(mention.text)) return undefined;
  const isLikelier = (other: Value): boolean =>
    closeness(mention, other, check) > closeness(mention, value, check);
  const other = evidence
    .valuesIn(best)
    .find((each) => isOfSameSort(mention, each) && isLikelier(each) && !isClaimed(each, check));
  return other && `The source seems to give ${other.text} for this, and ${mention.text} for something else.`;
}

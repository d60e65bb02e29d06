import { termsOf } from "../text/terms.js";
import { bestOf, shareIn } from "../text/words.js";
import { type CellValue, describeCell } from "./cells.js";
import type { Value } from "./evidence.js";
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
} from "./figures/figure.js";
import { clashes, isSamePeriod } from "./figures/period.js";
import { contradictedBy, type Ground, type Hearing, type Judgement } from "./findings.js";
import { type Mention, readStatement } from "./statement.js";

/** From this share of words in common, two figures are said of the same thing. */
const RESTATED = 0.75;
/** A figure of so many digits is not in the evidence by chance, whatever words the claim has for it. */
const DISTINCTIVE_DIGITS = 3;
const SAME_LINE_ITEM: Readonly<Record<string, string>> = {
  sale: "revenu",
  turnov: "revenu",
  profit: "incom",
  earn: "incom",
  expens: "cost",
};
const ABBREVIATION = /\b(?!FY|US|Q\d)\p{Lu}\p{L}*[&\p{Lu}]\p{L}*|\b[CcOo]a?pex\b/gu;
const TOTAL = /\btotal$/i;
const RATE = /change|growth|margin|rate|ratio|\bvs\b/i;
const PER =
  /^ ?(?:(?:per|an?|each|every) |\/ ?)(second|minute|hour|day|week|month|year)\b(?! (?:ago|later|earlier))/;
const DOWNWARD =
  /\b(?:loss|lost|deficit|negative|down|fell|fall|declin|decreas|drop|lower|reduc|outflow|used|cost|expens|tax|pa(?:id|y)|spen)/i;
const UPWARD = /\b(?:profit|income|earnings|earned|grew|growth|rose|increased?|up)\b/i;
/** Words that give a figure without saying what it is. */
const { terms: FILLER } = readStatement(
  "total amounted totaled totalled stood reached reported recorded came figure year quarter ended end month twelve three company",
  "en",
);

/** Where the evidence gives this figure, for the period and the column that the claim gives it for. */
export function findStated(mention: Mention, hearing: Hearing): (Ground & { value: Value }) | undefined {
  const fitting = agreeingWith(mention, hearing).filter((value) => !putRight(mention, value, hearing));
  const value = bestOf(fitting, (each) => closeness(mention, each, hearing));
  if (!value) return undefined;
  const isLoose = !sameNumber(mention.figure, value.figure) && mention.figure.bound.startsWith("at ");
  const note = misgivingAbout(mention, value, hearing);
  return {
    mention,
    value,
    note,
    excerpts: [value.excerpt],
    amount: amountOf((isLoose ? mention : value).figure),
  };
}

/** The figure that the evidence gives in the place of this one. `stated` is where it does give this one. */
export function findRival(mention: Mention, hearing: Hearing, stated?: Value): Judgement | undefined {
  const misplaced = stated
    ? undefined
    : bestOf(agreeingWith(mention, hearing), (each) => closeness(mention, each, hearing));
  const right = misplaced && putRight(mention, misplaced, hearing);
  if (misplaced && right) {
    const [own, other] = [misplaced, right].map((value) =>
      isCell(value) ? describeCell(value) : withYears(value),
    );
    return contradiction(mention, right, `The source has ${other}. The claim's figure is from ${own}.`);
  }

  const { claim, quoted, evidence, isVouched } = hearing;
  // A date beside an amount is its period, and is weighed with it.
  if (stated && isDate(mention.figure) && claim.mentions.some(({ figure }) => !isDate(figure)))
    return undefined;
  const candidates = evidence.values.filter(
    (value) =>
      (isCell(value) || quoted.includes(value.excerpt)) &&
      isOfSameSort(mention, value) &&
      !clashes(mention.period, value.period) &&
      !isClaimed(value, hearing),
  );
  const rivals = candidates.filter((value) => {
    if (isCell(value))
      return (
        namesCell(mention, value, hearing) &&
        (!stated || (isCell(stated) && !namesRow(mention.terms, stated, 1)))
      );
    // A model that quotes a sentence for the claim has said that the two are about one thing.
    const isLike =
      value.excerpt.language !== claim.language ||
      (mention.figure.kind === "measure" && shareIn(mention.terms, value.excerpt.terms) >= 0.5);
    if (isVouched && !stated && isLike && candidates.filter((each) => !isCell(each)).length === 1)
      return true;
    return restates(mention, value, hearing) && !(stated && likeness(mention, stated) >= RESTATED);
  });
  const rival = bestOf(rivals, (value) => closeness(mention, value, hearing));
  const shown =
    rival && (isCell(rival) ? describeCell(rival) : rival.text + (PER.exec(rival.after)?.[0] ?? ""));
  return (
    rival &&
    contradiction(
      mention,
      rival,
      `The source says ${shown}, not ${mention.text}${PER.exec(mention.after)?.[0] ?? ""}.`,
    )
  );
}

/** Why the evidence may be giving this figure for something else. */
function misgivingAbout(mention: Mention, stated: Value, hearing: Hearing): string | undefined {
  const {
    claim,
    quoted: [best],
    evidence,
    terms,
  } = hearing;
  if (isDate(mention.figure)) return undefined;
  const isMisdated =
    mention.hasOwnPeriod &&
    stated.hasOwnPeriod &&
    clashes({ ...mention.period, months: undefined }, stated.period);
  if (isCell(stated)) {
    // Code cannot read "COGS", so an abbreviation that the evidence lacks may stand for any row.
    const isAbbreviated = claim.text
      .match(ABBREVIATION)
      ?.some((word) => !evidence.has(termsOf(word, "en").join("")));
    const isRowNamed =
      mention.terms.length === 0 ||
      isAbbreviated ||
      namesRow([...terms], stated, 0.5) ||
      namesRow(mention.terms, stated, 1);
    const part = stated.columnTerms.filter((term) => !FILLER.has(term));
    const isUnnamedPart =
      part.length > 0 &&
      shareIn(part, terms) === 0 &&
      !TOTAL.test(stated.cell.column) &&
      stated.excerpt.cells.some(({ column }) => TOTAL.test(column));
    return isMisdated || !isRowNamed || isUnnamedPart
      ? `The source gives that figure for ${describeCell(stated)}.`
      : undefined;
  }
  if (isMisdated && !mention.period.isFiscal) return `The source gives that figure for ${withYears(stated)}.`;
  if (/(?<!compared) to \p{Sc}?$/u.test(mention.before) && /\bfrom \p{Sc}?$/u.test(stated.before))
    return `The source has ${stated.text} as the start of a change, not as its end.`;
  const other = evidence.values.find(
    (value) =>
      value.excerpt === best &&
      stated.excerpt !== best &&
      /\d/.test(mention.text) &&
      isOfSameSort(mention, value) &&
      closeness(mention, value, hearing) > closeness(mention, stated, hearing) &&
      !isClaimed(value, hearing),
  );
  return other && `The source seems to give ${other.text} for this, and ${mention.text} for something else.`;
}

function isClaimed(value: Value, hearing: Hearing): boolean {
  return hearing.claim.mentions.some((mention) => bearsOut(value, mention, hearing));
}

export function isCell(value: Value): value is Value & CellValue {
  return "cell" in value;
}

function contradiction(mention: Mention, right: Value, note: string): Judgement {
  return contradictedBy([right.excerpt], {
    note,
    figure: mention.text,
    ...(isCell(right) && { cell: describeCell(right) }),
  });
}

function withYears({ text, period }: Value): string {
  return `${period.years.join(" and ")}: ${text}`;
}

function agreeingWith(mention: Mention, hearing: Hearing): Value[] {
  const { quoted, terms, evidence } = hearing;
  return evidence.values.filter((value) => {
    if (!bearsOut(value, mention, hearing)) return false;
    const isQuoted = quoted.includes(value.excerpt);
    // Any larger number fits "over 100", so it has to be a number of the same thing.
    if (mention.figure.bound.startsWith("at ") && !sameNumber(mention.figure, value.figure))
      return isQuoted && isOfSameSort(mention, value) && (hearing.isVouched || likeness(mention, value) > 0);
    if (isQuoted || isDate(mention.figure)) return true;
    if (significantDigits(mention.figure.values[0] ?? 0) >= DISTINCTIVE_DIGITS) return true;
    return [...terms].some((term) => value.excerpt.terms.has(term));
  });
}

function bearsOut(value: Value, mention: Mention, { claim }: Hearing): boolean {
  const { figure } = mention;
  const readings: [Figure, Figure][] = [[figure, value.figure]];
  if (isCell(value)) {
    if (figure.scale === 1) readings.push([figure, value.printed]);
    else if (!value.isScaled) readings.push([times(figure, 1 / figure.scale), value.printed]);
    // A table may print the percent sign in the first row of a column alone.
    const mayBeRate =
      !value.figure.unit && (!value.isScaled || RATE.test(value.cell.row + value.cell.column));
    if (
      isPercent(figure) ? !isPercent(value.figure) && !mayBeRate : isPercent(value.figure) && figure.scale > 1
    )
      return false;
  }
  const agreesAs = (sign: number): boolean =>
    readings.some(([claimed, stated]) => agrees(claimed, times(stated, sign)));
  if (agreesAs(1)) {
    const [claimed, stated] = [mention, value].map(({ after }) => PER.exec(after)?.[1]);
    return !claimed || !stated || claimed === stated;
  }
  if (figure.bound.startsWith("at ") || !agreesAs(-1)) return false;
  // A cost shown as (1,577) is a cost of 1,577, but a loss is no profit.
  if (amountOf(figure) < 0) return DOWNWARD.test(value.excerpt.text);
  return DOWNWARD.test(claim.text) || (isCell(value) && !UPWARD.test(mention.before + mention.after));
}

/** If `value` is of another period or column than the claim says, its neighbour that is of the right one. */
function putRight(mention: Mention, value: Value, hearing: Hearing): Value | undefined {
  if (isDate(mention.figure)) return undefined;
  const isMisdated = value.hasOwnPeriod && clashes(mention.period, value.period);
  const said = mention.inAnswer === undefined ? hearing.terms : new Set(mention.terms);
  const isMeant = (other: Value): boolean => {
    if (!isCell(other) || !isCell(value)) {
      // In "6, compared to 5 in 2021" the 6 is not of 2021.
      const isSetAgainst =
        value.period.years.length === 0 &&
        /\b(?:compared (?:to|with)|from|versus) \p{Sc}?$/u.test(other.before) &&
        !isClaimed(other, hearing);
      return (
        (isMisdated || isSetAgainst) &&
        mention.hasOwnPeriod &&
        isSamePeriod(mention.period, other.period) &&
        comparable(other.figure, value.figure)
      );
    }
    // In "Sales were 6 in 2023, after 5" only the first figure is of 2023.
    const isFree = !isClaimed(other, hearing) || mention.inAnswer !== undefined;
    if (isMisdated)
      return (
        (mention.hasOwnPeriod || isFree) && (other.period.years.length > 0 || value.period.years.length === 0)
      );
    return isFree && namesColumn(other, value, said) && !namesColumn(value, other, said, 0);
  };
  const neighbours = hearing.evidence.values.filter(
    (other) =>
      isBeside(value, other) &&
      other.hasOwnPeriod &&
      isPercent(other.figure) === isPercent(value.figure) &&
      !clashes(mention.period, other.period) &&
      !bearsOut(other, mention, hearing) &&
      isMeant(other),
  );
  const keepsColumn = (other: Value): boolean =>
    isCell(other) && isCell(value) && other.columnTerms.at(-1) === value.columnTerms.at(-1);
  return bestOf(neighbours, (other) => closeness(mention, other, hearing) + Number(keepsColumn(other)) / 2);
}

/** In one sentence or row, or in one column of rows that differ only in their year. */
function isBeside(value: Value, other: Value): boolean {
  if (other === value || isDate(other.figure)) return false;
  if (other.excerpt === value.excerpt) return true;
  const isSameTable =
    other.excerpt.source === value.excerpt.source && other.excerpt.head === value.excerpt.head;
  return (
    isSameTable &&
    isCell(other) &&
    isCell(value) &&
    other.cell.column === value.cell.column &&
    other.terms.join() === value.terms.join()
  );
}

/** Whether the claim has the words that tell `own`'s column from `other`'s. */
function namesColumn(own: CellValue, other: CellValue, terms: ReadonlySet<string>, over = RESTATED): boolean {
  const telling = own.columnTerms.filter((term) => !other.columnTerms.includes(term) && !FILLER.has(term));
  return telling.length === 0 ? over === 0 && own.columnTerms.length === 0 : shareIn(telling, terms) > over;
}

/** Whether the claim names this cell's row and no more, and the row has no other cell that it could mean. */
function namesCell(mention: Mention, value: Value & CellValue, hearing: Hearing): boolean {
  const row = value.terms.filter((term) => !FILLER.has(term));
  const said = mention.terms.filter((term) => !FILLER.has(term) && !isOwner(term, mention));
  if (shareIn(row, mention.terms) < 1 || shareIn(said, [...row, ...value.columnTerms]) < 1) return false;
  const others = hearing.evidence.values.filter(
    (other) =>
      other !== value &&
      other.excerpt === value.excerpt &&
      isCell(other) &&
      !clashes(mention.period, other.period),
  );
  const isDated = mention.period.years.length === 0 || isSamePeriod(mention.period, value.period);
  return (
    isDated &&
    others
      .filter(isCell)
      .every((other) => namesColumn(value, other, hearing.terms) || !isOfSameSort(mention, other))
  );
}

/** Whether `terms` have more than this share of the words of a cell's row, or have no word that its row and column lack. */
function namesRow(terms: readonly string[], value: CellValue, share: number): boolean {
  const [said = [], row = [], column = []] = [terms, value.terms, value.columnTerms].map((each) =>
    each.filter((term) => !FILLER.has(term)).map((term) => SAME_LINE_ITEM[term] ?? term),
  );
  const shared = shareIn(row, said);
  return (
    row.length === 0 ||
    shared === 1 ||
    shared > share ||
    shareIn(said, [...row, ...column]) >= Math.max(share, 2 / 3)
  );
}

/** "Amcor" in "Amcor's net sales": a table seldom names its company. */
function isOwner(term: string, { before }: Mention): boolean {
  return readStatement(before.match(/\S+['’]s\b/g)?.join(" ") ?? "", "en").terms.has(term);
}

/** Whether the claim and the source use the same words of their two figures. */
function restates(mention: Mention, value: Value, { claim, evidence }: Hearing): boolean {
  // Companies differ on which year a fiscal year is named for.
  if (mention.figure.kind === "year" && /(?:fiscal (?:year )?|FY ?)$/i.test(mention.before)) return false;
  // "Two plants" are not the source's "450 pumps".
  const [counted, other] = [mention, value].map(
    ({ after }) => termsOf(after.split(" ", 2).join(" "), claim.language)[0],
  );
  if (mention.figure.kind === "count" && mention.figure.scale === 1 && counted !== other) return false;
  const isDated = mention.period.years.every((year) => value.period.years.includes(year));
  const { terms } = value.excerpt;
  // The source may say "it" for the subject of the sentence before.
  const previous = evidence.excerpts[evidence.excerpts.indexOf(value.excerpt) - 1];
  const subject = /^(?:It|Its|They|Their|He|She)\b/.test(value.excerpt.text)
    ? (previous?.terms ?? claim.terms)
    : [];
  const said = [...claim.terms].filter(
    (term, index) => terms.has(term) || index > 2 || ![...subject].includes(term),
  );
  const hasSameWords = shareIn(said, terms) >= RESTATED && shareIn(value.terms, claim.terms) >= 0.5;
  return isDated && hasSameWords && mention.terms.slice(-1).every((term) => value.terms.includes(term));
}

function isOfSameSort({ figure }: Mention, value: Value): boolean {
  if (!isCell(value))
    return (
      comparable(figure, value.figure) &&
      (figure.unit?.system === value.figure.unit?.system || sameNumber(figure, value.figure))
    );
  return isDate(figure) ? figure.kind === value.figure.kind : isPercent(figure) === isPercent(value.figure);
}

function likeness(mention: Mention, value: Value): number {
  return shareIn(value.terms, mention.terms);
}

function closeness(mention: Mention, value: Value, { terms, quoted }: Hearing): number {
  const columnTerms = isCell(value) ? value.columnTerms : [];
  return (
    likeness(mention, value) +
    shareIn(mention.terms, value.excerpt.terms) +
    shareIn(columnTerms, terms) +
    Number(isSamePeriod(mention.period, value.period)) -
    Number(clashes(mention.period, value.period)) +
    Number(quoted.includes(value.excerpt)) / 2
  );
}

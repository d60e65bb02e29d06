import { amountOf, comparable, isDate, isPercent } from "../figures/figure.js";
import { clashes } from "../figures/period.js";
import { type Basis, contradictedBy, type Judgement } from "../findings.js";
import type { Mention, Statement } from "../statement.js";
import { computed, roundsTo } from "./results.js";

const UP =
  "up|r[io]se[ns]?|rising|gr[eo]w[ns]?|growth|growing|increas\\w+|climb\\w*|gain\\w*|jump\\w*|higher|greater|larger";
const DOWN =
  "down|f[ae]ll(?:s|en|ing)?|decreas\\w+|declin\\w+|drop\\w*|shr[aiu]nk\\w*|reduc\\w+|lower|smaller";
const DIRECTION = new RegExp(`\\b(?:(${UP})|${DOWN})\\b`, "gi");
const CHANGE = new RegExp(
  `\\b(?:${UP}|${DOWN}|chang\\w+|differ\\w+|improv\\w+|more|less|fewer|gap|exceed\\w*|remain\\w*|short|flat)\\b`,
  "i",
);
/** "Rose by 5%", "a fall of $3", "5% higher". "Rose to 5%" is no change of 5%. */
const CHANGE_BEFORE = new RegExp(
  `\\b(?:${UP}|${DOWN}|change|difference)(?: rate)?(?: (?:by|of|was|is))?(?: about| approximately| roughly)? [-−]?\\p{Sc}?$`,
  "iu",
);
const CHANGE_AFTER = new RegExp(`^ (?:${UP}|${DOWN}|more|less)\\b`, "i");
/** The verb must be the one that "from" and "to" belong to: "growth slowed from 7% to 5%" is no rise. */
const MOVES = new RegExp(
  `\\b(?!growth|gain)(?:${UP}|${DOWN})(?: (?:\\w+ly|by|about|\\S*\\d\\S*|\\w+illion,?))* (?:from|to) \\p{Sc}?$`,
  "iu",
);
const TOTAL = /\b(?:total\w*|combined|together|sum|altogether|in all|cumulative\w*)\b/i;
const AVERAGE = /\b(?:averag\w+|mean)\b/i;
const RATIO = /\b(?:ratio|margin|share|rate|times|turnover|percent\w*|proportion|per|of)\b/i;
const MOST_INPUTS = 12;

/** The calculation that gives a figure from `inputs`, among those that the claim's words suggest. */
export function derive(mention: Mention, claim: Statement, given: readonly Basis[]): Basis | undefined {
  const inputs = given.slice(0, MOST_INPUTS);
  const pairs = inputs.flatMap((a) =>
    inputs.flatMap((b) => (a !== b && areAlike(a, b) ? [[a, b] as const] : [])),
  );
  const groups = [
    ...pairs,
    ...inputs.map((a) => inputs.filter((b) => areAlike(a, b))),
    ...inputs.map((a) => inputs.filter((b) => areAlike(a, b) && a.excerpts[0] === b.excerpts[0])),
  ].filter(({ length }) => length > 1);
  const ofItsSort = groups.filter(
    ([first]) =>
      first && !isDate(first.mention.figure) && isPercent(first.mention.figure) === isPercent(mention.figure),
  );
  const sumOf = (group: readonly Basis[]): number =>
    group.reduce((sum, { amount }) => sum + Math.abs(amount), 0);
  const added = (group: readonly Basis[]): string => group.map(textOf).join(" + ");
  const phrase = `${mention.before} ${mention.after}`;
  const factor = isPercent(mention.figure) ? 100 : 1;
  const isSpan = mention.figure.unit?.dimension === "time" || /\baged?\b/.test(claim.text);
  return [
    ...(CHANGE.test(claim.text) || isSpan ? pairs.flatMap(([a, b]) => changes(mention, a, b)) : []),
    ...(TOTAL.test(phrase)
      ? ofItsSort.map((group) => computed(mention, sumOf(group), added(group), group))
      : []),
    ...(AVERAGE.test(phrase)
      ? ofItsSort.map((group) =>
          computed(mention, sumOf(group) / group.length, `(${added(group)}) / ${group.length}`, group),
        )
      : []),
    ...(RATIO.test(claim.text.slice(0, mention.figure.end + mention.after.length)) ? pairs : [])
      .filter(
        ([a, b]) =>
          !isDate(a.mention.figure) &&
          [b.mention, mention].every(({ period }) => !clashes(period, a.mention.period)),
      )
      .map(([a, b]) =>
        computed(mention, Math.abs(a.amount / b.amount) * factor, `${textOf(a)} / ${textOf(b)}`, [a, b]),
      ),
  ].find(({ amount }) => roundsTo(amount, mention.figure));
}

/** What a figure that the claim calls a change would have to be, where the text gives its two ends. */
export function changeBetween(mention: Mention, ends: readonly Basis[]): Basis | undefined {
  if (!isChange(mention)) return undefined;
  const [from, to] = fromAndTo(ends) ?? [];
  const all = from && to ? changes(mention, to, from, { signed: false }) : [];
  return /point/.test(mention.text + mention.after) ? all[0] : all.at(-1);
}

export function isChange({ before, after }: Mention): boolean {
  return CHANGE_BEFORE.test(before) || CHANGE_AFTER.test(after);
}

/** "Fell from 5 to 7", and "5, which is higher than 7". */
export function wrongComparison({ text }: Statement, bases: readonly Basis[]): Judgement | undefined {
  const amounts = bases.filter(({ mention }) => !isDate(mention.figure) && !isChange(mention));
  const [first, second] = amounts;
  const between = text.slice(first?.mention.figure.end, second?.mention.figure.start);
  const isCompared = amounts.length === 2 && /\b(?:higher|greater|larger|lower|smaller) than\b/.test(between);
  const [from, to] = isCompared ? [second, first] : (fromAndTo(amounts) ?? []);
  if (
    !from ||
    !to ||
    !areAlike(from, to) ||
    from.amount <= 0 ||
    to.amount <= 0 ||
    /\b(?:not|never|no)\b|n't/.test(text)
  )
    return undefined;
  const lead = text.slice(0, Math.min(from.mention.figure.start, to.mention.figure.start));
  const direction = directionOf(isCompared ? between : (MOVES.exec(lead)?.[0] ?? ""));
  if (direction * Math.sign(to.amount - from.amount) >= 0) return undefined;
  const calculation = `${textOf(to)} ${direction > 0 ? "<" : ">"} ${textOf(from)}`;
  const note = `${textOf(to)} is ${direction > 0 ? "less" : "more"} than ${textOf(from)}.`;
  return contradictedBy([...to.excerpts, ...from.excerpts], { note, calculation });
}

/** 1 or -1 by the last word of rising or falling, and 0 with none. */
export function directionOf(text: string): number {
  const last = [...text.matchAll(DIRECTION)].at(-1);
  return last ? (last[1] ? 1 : -1) : 0;
}

/** The difference, and for a percentage the rate of growth, each as the claim would sign it. */
function changes(mention: Mention, to: Basis, from: Basis, { signed = true } = {}): Basis[] {
  const [later, earlier] = [to, from].map(({ mention: { period } }) => Math.max(...period.years));
  const [a, b] = to.amount < 0 && from.amount < 0 ? [-to.amount, -from.amount] : [to.amount, from.amount];
  const isOrdered = Number.isFinite(later) && Number.isFinite(earlier);
  const direction = directionOf(CHANGE_AFTER.exec(mention.after)?.[0] ?? mention.before);
  const isBackwards =
    isOrdered &&
    ((later ?? 0) < (earlier ?? 0) ||
      (later !== earlier &&
        mention.hasOwnPeriod &&
        clashes(mention.period, to.mention.period) &&
        !mention.period.years.includes(earlier ?? 0)));
  if (signed && (isBackwards || direction * (a - b) < 0)) return [];
  // A fall is given by its size, unless the claim writes the minus.
  const isFlipped = a < b && amountOf(mention.figure) >= 0;
  const [sign, difference] = isFlipped
    ? [-1, `${textOf(from)} - ${textOf(to)}`]
    : [1, `${textOf(to)} - ${textOf(from)}`];
  const { figure } = to.mention;
  const year = figure.kind === "year" ? 365.25 * 86_400 : 1;
  const isSameSort = isDate(figure)
    ? figure.kind === "year" && !isPercent(mention.figure)
    : isPercent(figure) === isPercent(mention.figure);
  return [
    ...(isSameSort
      ? [computed(mention, sign * (a - b) * (mention.figure.unit ? year : 1), difference, [to, from])]
      : []),
    ...(isPercent(mention.figure) && !isDate(figure) && b > 0
      ? [computed(mention, (100 * sign * (a - b)) / b, `(${difference}) / ${textOf(from)}`, [to, from])]
      : []),
  ];
}

/** The two ends of "from 5 to 7" or "to 7 from 5", if the text has just one such pair. */
function fromAndTo(bases: readonly Basis[]): [Basis, Basis] | undefined {
  const ledBy = (word: string): Basis[] =>
    bases.filter(
      ({ mention }) =>
        !isDate(mention.figure) && new RegExp(`\\b${word} (?:about )?\\p{Sc}?$`, "iu").test(mention.before),
    );
  const [[from, ...moreFrom], [to, ...moreTo]] = [ledBy("from"), ledBy("to")];
  return from && to && moreFrom.length + moreTo.length === 0 && areAlike(from, to) ? [from, to] : undefined;
}

function areAlike({ mention: { figure: a } }: Basis, { mention: { figure: b } }: Basis): boolean {
  return (
    comparable(a, b) ||
    (!isDate(a) &&
      !isDate(b) &&
      !isPercent(a) &&
      !isPercent(b) &&
      !(a.unit && b.unit) &&
      Math.min(...[a, b].map(amountOf).map(Math.abs)) >= 100)
  );
}

function textOf({ mention }: Basis): string {
  return mention.text;
}

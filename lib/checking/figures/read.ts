import { CITATION } from "../../text/citations.js";
import { datesIn, isDay } from "./dates.js";
import { amountOf, type Bound, type Figure, isPercent, plainFigure, times } from "./figure.js";
import { type Numeral, numeralsIn } from "./numerals.js";
import { phraseAt, type Vocabulary, vocabularyOf } from "./vocabulary.js";

/** The first that fits the words before a number counts, so "no more than" comes before "more than". */
const BOUNDS: [Bound, RegExp][] = [
  ["at most", before("no more than|not more than|at most|up to|不超过")],
  ["at least", before("no less than|no fewer than|at least|mindestens|al menos|au moins|ít nhất|至少")],
  ["at most", before("less than|fewer than|under|below|weniger als|bis zu|menos de|moins de|dưới|不到|<|≤")],
  [
    "at least",
    before(
      "more than|over|above|exceed(?:s|ed|ing)?|upwards of|mehr als|über|más de|plus de|hơn|trên|超过|>|≥",
    ),
  ],
  [
    "about",
    before(
      `about|around|roughly|approximately|approx\\.|nearly|almost|some|close to|circa|ca?\\.|estimated|etwa|rund|ungefähr|fast|knapp|unos|unas|casi|cerca de|alrededor de|aproximadamente|environ|près de|khoảng|gần|около|约|約|近|~|≈`,
    ),
  ],
];
const RANGE = /^ ?(?:[-–—]|to|and|or|bis|und|a|à|y|et|đến|至|到) ?$/;
/** Number words that are doing another job, with the words around them. */
const NOT_A_NUMBER =
  /\b(?:no|the|this|that|which|any|each|every) ‹one›|‹one›(?: of| another|-)|‹un›|^‹(?:first|second|third|fourth|fifth)›,|\b(?:it|them) ‹first›|\b(?:per|a|each|every|at) ‹(?:second|first)›/;
/** Digits that count nothing: the idiom, a clause of a law such as 401(k), and the quarter or half that `period.ts` reads. */
const NOT_A_FIGURE =
  /\b24 ?[/x×] ?7(?:\/365)?\b|\b\d+(?=\([a-z]\))|\b(?:q[1-4]|[1-4]q|h[12])(?=\b|fy|\d\d\b|\d{4}\b)/g;
const HAN_COUNTER = /^[个個人名次种条座家倍岁位项所只件台年日号天米公美元小分秒毫]/;

/** The figures of a text, in order. `text` is in normal form NFKC. */
export function figuresIn(text: string, language: string): Figure[] {
  const vocabulary = vocabularyOf(language);
  const lowerCase = inLowerCase(text).replace(CITATION, blank).replace(NOT_A_FIGURE, blank);
  const dates = datesIn(text, lowerCase, vocabulary);
  const undated = dates.reduce(
    (rest, { start, end }) => rest.slice(0, start) + "|".repeat(end - start) + rest.slice(end),
    lowerCase,
  );
  const numerals = numeralsIn(undated, vocabulary).filter((numeral) => isNumber(numeral, undated));
  const figures: Figure[] = [];
  for (const [index, numeral] of numerals.entries()) {
    if (numeral.start < (figures.at(-1)?.end ?? 0)) continue;
    const whole = completed(numeral, numerals[index - 1], numerals[index + 1], undated);
    figures.push(
      isDay(numeral, dates, undated)
        ? plainFigure("day", numeral.values, numeral)
        : figureOf(whole, undated, vocabulary),
    );
  }
  const ranged = figures.map((figure, index) => withUnitOfRange(figure, figures[index + 1], undated));
  return [...dates, ...ranged].toSorted((a, b) => a.start - b.start);
}

/** Keeps every offset. */
export function withoutFigures(text: string, figures: readonly Figure[]): string {
  return figures.reduce(
    (rest, { start, end }) => rest.slice(0, start) + " ".repeat(end - start) + rest.slice(end),
    text,
  );
}

function isNumber({ start, end, scale }: Numeral, text: string): boolean {
  const written = text.slice(start, end);
  if (/^\p{sc=Han}/u.test(written))
    return (
      written !== "一" && (HAN_COUNTER.test(text.slice(end, end + 1)) || (scale > 1 && written.length > 2))
    );
  if (/^\p{sc=Hangul}/u.test(written)) return false;
  return !NOT_A_NUMBER.test(
    `${text.slice(Math.max(0, start - 8), start)}‹${written}›${text.slice(end, end + 8)}`,
  );
}

/** Fills in what the words around a number add: "-5", "half a million", "5 to 10 million", "1914–18". */
function completed(
  numeral: Numeral,
  previous: Numeral | undefined,
  next: Numeral | undefined,
  text: string,
): Numeral {
  const [value = 0] = numeral.values;
  const lead = text.slice(Math.max(0, numeral.start - 14), numeral.start);
  if (
    /(?:(?:^|[^\d ] |[(\n])[-−]\p{Sc}?|\p{Sc}[-−]|(?:(?:^|\b(?:is|was|were|of|to|at) )minus|\bnegative) \p{Sc}?)$/u.test(
      lead,
    )
  )
    return times(numeral, -1);
  if (lead.endsWith("half a ")) return times(numeral, 0.5);
  const [from = 0] = previous?.values ?? [];
  if (
    previous &&
    isYear(previous, text) &&
    /^[-–/]\d\d$/.test(text.slice(previous.end, numeral.end)) &&
    value > from % 100
  ) {
    return { ...numeral, values: [from - (from % 100) + value] };
  }
  const sharesScale =
    next && numeral.scale === 1 && !isYear(numeral, text) && value < (next.values[0] ?? 0) / next.scale;
  return sharesScale && RANGE.test(text.slice(numeral.end, next.start).replace(/\p{Sc}$/u, ""))
    ? { ...times(numeral, next.scale), scale: next.scale }
    : numeral;
}

function figureOf(numeral: Numeral, text: string, vocabulary: Vocabulary): Figure {
  const { start, end, values } = numeral;
  const lead = text.slice(Math.max(0, start - 30), start);
  const bound =
    text[end] === "+" ? "at least" : (BOUNDS.find(([, words]) => words.test(lead))?.[0] ?? "exactly");
  if (numeral.ordinal || lead.endsWith("第")) return plainFigure("ordinal", values, numeral);
  if (/^\d{3}0['’]?s\b/.test(text.slice(start, end + 3))) {
    return {
      ...plainFigure(
        "year",
        values.map((year) => year + 4.5),
        { start, end: text.indexOf("s", end) + 1 },
      ),
      step: 9,
    };
  }
  const currency = vocabulary.units.get(/(\p{Sc}|\b(?:usd|eur|gbp)) ?$/u.exec(lead)?.[1] ?? "");
  const after = phraseAt(vocabulary.units, text, /[ -]/.test(text.charAt(end)) ? end + 1 : end);
  const unit = currency ?? after?.value;
  const isCalledAYear = /\b(?:fiscal|fy|year) ?$/.test(lead);
  if (
    isYear(numeral, text) &&
    (!unit || isCalledAYear || /^ ?(?:[年년г]|year\b)/.test(text.slice(end, end + 6)))
  ) {
    const era = /\b(?:before|by) $/.test(lead) ? "at most" : /\bafter $/.test(lead) ? "at least" : "exactly";
    return { ...plainFigure("year", values, numeral), bound: bound === "exactly" ? era : bound };
  }
  const { step, scale } = numeral;
  return {
    kind: unit ? "measure" : "count",
    start,
    end: currency ? end : (after?.end ?? end),
    values,
    step,
    scale,
    bound,
    unit,
  };
}

function isYear({ values: [value = 0], start, end }: Numeral, text: string): boolean {
  return Number.isInteger(value) && value >= 1000 && value <= 2100 && !/\d\D/.test(text.slice(start, end));
}

/** In "5 to 10 ms" the unit is that of both. */
function withUnitOfRange(figure: Figure, next: Figure | undefined, text: string): Figure {
  if (figure.kind !== "count" || !next?.unit || !RANGE.test(text.slice(figure.end, next.start)))
    return figure;
  // "0.35 or 35%" is no range.
  if (isPercent(next) && Math.abs(amountOf(figure) * 100 - amountOf(next)) < 1) return figure;
  return { ...figure, kind: "measure", unit: next.unit };
}

function before(phrases: string): RegExp {
  return new RegExp(`(?<!\\p{sc=Latin})(?:${phrases}) ?(?:half )?(?:an? )?(?:us)?\\p{Sc}?$`, "u");
}

/** Keeps the "M" of "5M", and every offset: "İ" is the one letter that would grow. */
function inLowerCase(text: string): string {
  return text
    .replaceAll("İ", "I")
    .split(/(?<=\d)M\b/)
    .map((part) => part.toLowerCase())
    .join("M");
}

function blank(text: string): string {
  return " ".repeat(text.length);
}

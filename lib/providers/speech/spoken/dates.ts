import { cardinal, END, ordinal, pair, plural, START, year } from "./numbers.js";
import { anyOf, pattern, type Rule } from "./rule.js";

const MONTHS = "January February March April May June July August September October November December".split(
  " ",
);
const SHORT_MONTHS = [...MONTHS.map((name) => name.slice(0, 3)), "Sept"];

const MONTH = anyOf([...MONTHS, ...SHORT_MONTHS]);
const DAY = String.raw`(3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?`;
const YEAR = String.raw`(1\d{3}|20\d{2})`;
/** The last full stop of "p.m." stays if it also ends the sentence. */
const HALF_OF_DAY = String.raw` ?([apAP])(?:[mM]\b|\.[mM]\b(?:\.(?!$|\s\p{Lu}))?)`;
/** In "1500 people" the number counts something. In "in 1500 people" it is more likely a year. */
const COUNTED = String.raw`(?<!\b(?:[Ii]n|[Ss]ince|[Uu]ntil|[Bb]y|[Tt]he|[Ii]ts) )\d{4} (?:people|men|women|children|feet|tons|(?!was|has|is|as|its|his|this|thus|plus|versus)\p{Ll}{2,20}[^su\P{Ll}]s)\b`;

function month(written: string): string {
  return MONTHS.find((name) => name.startsWith(written)) ?? written;
}

function clock(hours: string, minutes: string): string {
  const hour = cardinal(String(Number(hours)));
  return minutes && minutes !== "00" ? `${hour} ${pair(minutes)}` : hour;
}

/** 3/4/2026 is March to some writers and April to others, so only a day past the 12th settles the order. */
function slashedDate(first: number, second: number, y: string): string {
  const [day, name] = first > 12 ? [first, MONTHS[second - 1]] : [second, MONTHS[first - 1]];
  return day > 12 && name ? `${name} ${day}, ${y}` : `${first}, ${second}, ${y}`;
}

export const DATE_RULES: Rule[] = [
  [
    pattern`${START}${DAY}/${DAY}/${YEAR}${END}`,
    (_, first, second, y) => slashedDate(Number(first), Number(second), y),
  ],
  [
    pattern`${START}${YEAR}-(0[1-9]|1[0-2])-${DAY}${END}`,
    (_, y, m, day) => `${MONTHS[Number(m) - 1]} ${ordinal(day)}, ${year(y)}`,
  ],
  [
    pattern`(?<=(\b[Tt]he )?)${START}(?:${DAY}[-–])?${DAY} (?:of )?${MONTH}\b(?:\.(?= \d))?`,
    (_, article, first, day, name) =>
      `${article ? "" : "the "}${first && `${ordinal(first)} to `}${ordinal(day)} of ${month(name)}`,
  ],
  [
    pattern`\b${MONTH}\.? ${DAY}(?:[-–]${DAY})?${END}(?![:%])`,
    (_, name, day, last) => `${month(name)} ${ordinal(day)}${last && ` to ${ordinal(last)}`}`,
  ],
  [pattern`\b${MONTH}\.? ${YEAR}${END}`, (_, name, y) => `${month(name)} ${year(y)}`],
  [
    pattern`${START}(1[0-2]|0?[1-9])(?:[:.]([0-5]\d))?${HALF_OF_DAY}`,
    (_, hours, minutes, half) => `${clock(hours, minutes)} ${half.toUpperCase()}M`,
  ],
  [
    pattern`${START}(?<!\d:)([01]?\d|2[0-3]):([0-5]\d)${END}(?!:\d)`,
    (_, hours, minutes) =>
      minutes === "00"
        ? `${clock(hours, "")} ${Number(hours) > 12 ? "hundred" : "o'clock"}`
        : clock(hours, minutes),
  ],
];

/** These come after the rules for money and units, so that "1932 km" is no year. */
export const YEAR_RULES: Rule[] = [
  [pattern`${START}(1\d\d0|20\d0)['’]?s\b`, (_, decade) => plural(year(decade))],
  [pattern`(?:['’]|${START})([2-9]0)s\b`, (_, decade) => plural(cardinal(decade))],
  [
    pattern`${START}${YEAR}(?: ?– ?|[-/])(?:${YEAR}|(\d\d))${END}(?!-\d)`,
    (_, from, to, short) => `${year(from)} to ${to ? year(to) : pair(short)}`,
  ],
  [pattern`${START}(?<!\d-|minus )(?!${COUNTED})${YEAR}${END}`, (_, y) => year(y)],
];

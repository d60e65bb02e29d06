import { cardinal, END, NUMBER, START } from "./numbers.js";
import { anyOf, pattern, type Rule } from "./rule.js";
import { CURRENCY_SIGNS, UNIT_SYMBOLS, unitName } from "./units.js";

const SCALES = new Map(
  Object.entries({
    k: "thousand",
    K: "thousand",
    m: "million",
    M: "million",
    mn: "million",
    b: "billion",
    B: "billion",
    bn: "billion",
    T: "trillion",
    tn: "trillion",
  }),
);

/** Said without their country. The rest are named as `Intl` names them. */
const EVERYDAY_NAMES = new Map([
  ["USD", ["dollar", "dollars"]],
  ["GBP", ["pound", "pounds"]],
  ["JPY", ["yen", "yen"]],
  ["INR", ["rupee", "rupees"]],
]);

const CODES = [...new Set(CURRENCY_SIGNS.values()), "CHF", "CNY"];
const CURRENCY = anyOf([...CURRENCY_SIGNS.keys(), ...CODES]);
const SCALE_WORD = "thousand|million|billion|trillion";
const SCALE = `(?: ?(${SCALE_WORD}|${[...SCALES.keys()].join("|")}))?`;
const AMOUNT = `(${NUMBER})(?:(?: ?– ?|-)(${NUMBER}))?`;
/** In "a 5 km walk" and "a $5 fee" the amount is an adjective, and its unit stays singular. */
const ARTICLE = String.raw`(?<=(\b[Aa]n? )?)`;
/** "The 1990s", "her 40s" and "two 747s" are plurals, not seconds. */
const PLURAL = String.raw`(?:\d0|\d{3,4})s\b`;
const PER = anyOf([...UNIT_SYMBOLS, "day", "week", "month", "year", "hour"]);

function amount(from: string, to: string, scale: string): string {
  const words = [cardinal(from), to && `to ${cardinal(to)}`, SCALES.get(scale) ?? scale];
  return words.filter(Boolean).join(" ");
}

function currencyName(currency: string, isOne: boolean): string {
  const everyday = EVERYDAY_NAMES.get(currency)?.[isOne ? 0 : 1];
  if (everyday) return everyday;
  const format = new Intl.NumberFormat("en", {
    style: "currency",
    currency,
    currencyDisplay: "name",
    minimumFractionDigits: 0,
  });
  return format.format(isOne ? 1 : 2).replace(/^\d /, "");
}

function money(article: string, sign: string, from: string, to: string, scale: string): string {
  const currency = CURRENCY_SIGNS.get(sign) ?? sign;
  const [, whole, cents] = /^([\d,]+)\.(\d\d)$/.exec(from) ?? [];
  if (whole && cents && !to && !scale && /USD|EUR|GBP|AUD|CAD|NZD/.test(currency))
    return withCents(currency, whole, Number(cents));
  return `${amount(from, to, scale)} ${currencyName(currency, Boolean(article) || (from === "1" && !to && !scale))}`;
}

function withCents(currency: string, whole: string, cents: number): string {
  const [one, many] = currency === "GBP" ? ["penny", "pence"] : ["cent", "cents"];
  const large = `${cardinal(whole)} ${currencyName(currency, whole === "1")}`;
  const small = `${cardinal(String(cents))} ${cents === 1 ? one : many}`;
  if (cents === 0) return large;
  return whole === "0" ? small : `${large} and ${small}`;
}

export const AMOUNT_RULES: Rule[] = [
  [pattern`${START}(\d)['′] ?(\d\d?)["″]`, "$1 foot $2"],
  [pattern`(?<=\d)° (?=[CFNSEW]\b)`, "°"],
  [pattern`(?<=\d%?)(?: ?– ?|-)(?=[$€£¥]\d)|(?<=\d%)(?: ?– ?|-)(?=\d)`, " to "],
  [
    pattern`(?<=[$€£¥]${NUMBER}${SCALE}|\d ?${anyOf(UNIT_SYMBOLS)})(?<!km|\dm| m)/${PER}(?![\p{L}\d])`,
    (_, _scale, _unit, per) => ` per ${unitName(per, true)}`,
  ],
  [
    pattern`${ARTICLE}(?<!\p{L})${CURRENCY} ?${AMOUNT}${SCALE}${END}`,
    (_, article, sign, from, to, scale) => money(article, sign, from, to, scale),
  ],
  [
    pattern`${ARTICLE}${START}${AMOUNT}${SCALE} ?${CURRENCY}${END}`,
    (_, article, from, to, scale, sign) => money(article, sign, from, to, scale),
  ],
  [
    pattern`${ARTICLE}${START}(?!${PLURAL})${AMOUNT}(?: (${SCALE_WORD}))?([ \-]?)${anyOf(UNIT_SYMBOLS)}${END}`,
    (_, article, from, to, scale, joint, symbol) => {
      const isOne = Boolean(article) || joint === "-" || (from === "1" && !to && !scale);
      return `${amount(from, to, scale)} ${unitName(symbol, isOne)}`;
    },
  ],
  // A capital K is left alone: 4K is a screen, and 300K a temperature.
  [pattern`${START}(${NUMBER})(k|M|B| ?bn)${END}`, (_, number, scale) => amount(number, "", scale.trim())],
];

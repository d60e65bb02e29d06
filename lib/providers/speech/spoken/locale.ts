import { anyOf, applyRules, pattern } from "./rule.js";
import { CURRENCY_SIGNS, INTL_UNITS } from "./units.js";

const NUMBER = String.raw`(?<![\d.,])(\d{1,18}(?:[.,]\d{1,18}| \d{3}(?!\d)){0,6})`;
const SIGN = anyOf(CURRENCY_SIGNS.keys());

const MEASURE = pattern`${NUMBER} ?${anyOf(INTL_UNITS.keys())}(?![\p{sc=Latin}\d/²³])`;
const SIGN_AFTER = pattern`${NUMBER} ?${SIGN}`;
/** Not before a word such as "millones", which the currency would have to follow. */
const SIGN_BEFORE = pattern`${SIGN} ?${NUMBER}(?![.,]?\d| ?(?:m[iı]l|bil|bi\b|tri|M|[万萬億亿조억만]))`;

/** Names units and currencies in the language's own words and grammar, as far as `Intl` knows them. */
export function spokenInLocale(text: string, language: string): string {
  if (Intl.NumberFormat.supportedLocalesOf(language).length === 0) return text;
  const money = (number: string, sign: string): string =>
    named(number, language, {
      style: "currency",
      currency: CURRENCY_SIGNS.get(sign),
      currencyDisplay: "name",
    });
  const measure = (number: string, symbol: string): string =>
    named(number, language, { style: "unit", unit: INTL_UNITS.get(symbol), unitDisplay: "long" });
  return applyRules(text, [
    [MEASURE, (_, number, symbol) => measure(number, symbol)],
    [SIGN_AFTER, (_, number, sign) => money(number, sign)],
    [SIGN_BEFORE, (_, sign, number) => money(number, sign)],
  ]);
}

/** The number stays as it was written. Its value only picks the grammatical form. */
function named(number: string, language: string, options: Intl.NumberFormatOptions): string {
  const value = Number(number.replace(/[., ](?=\d{3}(?!\d))/g, "").replace(",", "."));
  const format = new Intl.NumberFormat(language, {
    ...options,
    minimumFractionDigits: 0,
    useGrouping: false,
  });
  return format.format(Number.isNaN(value) ? 100 : value).replace(/\p{Nd}+(?:[.,٫]\p{Nd}+)?/u, number);
}

import { toCardinal, toOrdinal } from "n2words/en-US";

/** Such as 7, 1932, 1,200,000 and 3.14. Bounded, so that no run of digits is slow to match. */
export const NUMBER = String.raw`(?:[1-9]\d{0,2}(?:,\d{3}){1,5}(?!\d)|\d{1,18})(?:\.\d{1,18})?`;
/** The start of a number, as against the inside of a word or of another number. */
export const START = String.raw`(?<![\p{L}\d]|\d[.,])`;
export const END = String.raw`(?![\p{L}\d]|[.,]\d)`;

/** Longer runs without separators are codes, not amounts. */
const MOST_PLAIN_DIGITS = 9;

export function cardinal(written: string): string {
  const [whole = "", fraction] = written.split(".");
  const isCode = /^0\d/.test(whole) || (whole.length > MOST_PLAIN_DIGITS && !whole.includes(","));
  const said = isCode ? digits(whole) : toCardinal(whole.replaceAll(",", ""));
  return fraction ? `${said} point ${digits(fraction)}` : said;
}

export function ordinal(written: string): string {
  const value = Number(written.replaceAll(",", ""));
  return value === 0 ? "zeroth" : toOrdinal(value);
}

export function digits(written: string): string {
  return Array.from(written.replace(/\D/g, ""), (digit) => toCardinal(digit)).join(" ");
}

/** 1932 is "nineteen thirty-two", 1900 "nineteen hundred", 2005 "two thousand five". */
export function year(written: string): string {
  if (Number(written) % 1000 < 10) return cardinal(written);
  const rest = written.slice(2);
  return `${cardinal(written.slice(0, 2))} ${rest === "00" ? "hundred" : pair(rest)}`;
}

/** Two digits that follow others, as in years and times: "oh five", "thirty". */
export function pair(written: string): string {
  return written.startsWith("0") ? `oh ${digits(written.slice(1))}` : cardinal(written);
}

export function plural(words: string): string {
  return words.endsWith("y") ? `${words.slice(0, -1)}ies` : `${words}s`;
}

export function fraction(above: string, below: string): string {
  const isOne = above === "1";
  if (below === "2") return isOne ? "one half" : `${cardinal(above)} halves`;
  return `${cardinal(above)} ${below === "4" ? "quarter" : ordinal(below)}${isOne ? "" : "s"}`;
}

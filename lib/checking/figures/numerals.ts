import type { Span } from "../quote.js";
import { ORDINALS, type Vocabulary } from "./vocabulary.js";

export interface Numeral extends Span {
  /** More than one where the writing allows it: in German, "1.200" may have been copied from English. */
  values: number[];
  /** The worth of the last digit written: 100,000 for "1.2 million". */
  step: number;
  /** What its last word multiplied it by. */
  scale: number;
  ordinal: boolean;
}

interface Token extends Span {
  text: string;
  /** What lies between it and the token before. */
  gap: string;
}

/** A number as far as it has been read. "Two million forty" has the parts 2,000,000 and 40. */
interface Reading {
  parts: number[];
  /** The next word may add less than this. */
  room: number;
  step: number;
  scale: number;
}

const TOKEN =
  /\d{1,3}(?:[ '’]\d{3})+(?:[.,]\d+)?(?!\d)|(?:(?<![^\s($])\.)?\d+(?:[.,]\d+)*|quatre-vingts?|and a half|[\p{sc=Han}\p{sc=Hangul}]|[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Arabic}\p{sc=Devanagari}]+/gu;
const JOINER = /^(?:and|y|et)$/;
const SUFFIXES: Readonly<Record<string, number>> = { k: 1e3, m: 1e6, M: 1e6, mm: 1e6, b: 1e9 };
const LONGEST_NUMBER = 24;

/** The numbers of a text in lower case, whether in digits, in words or in both. */
export function numeralsIn(text: string, vocabulary: Vocabulary): Numeral[] {
  const tokens = tokensOf(text);
  const numerals: Numeral[] = [];
  for (const [index, token] of tokens.entries()) {
    if (token.start < (numerals.at(-1)?.end ?? 0)) continue;
    const ahead = tokens.slice(index, index + LONGEST_NUMBER);
    const numeral = spokenYear(ahead, vocabulary) ?? readNumber(ahead, vocabulary);
    if (numeral) numerals.push(withSuffix(numeral, text));
  }
  return numerals;
}

function tokensOf(text: string): Token[] {
  let end = 0;
  return Array.from(text.matchAll(TOKEN), ({ 0: token, index: start }) => {
    const gap = text.slice(end, start);
    end = start + token.length;
    return { text: token, start, end, gap };
  });
}

function readNumber(tokens: readonly Token[], vocabulary: Vocabulary): Numeral | undefined {
  const [first] = tokens;
  if (!first) return undefined;
  const [written, ...otherReadings] = digitValues(first.text, vocabulary);
  let reading: Reading = { parts: [], room: Infinity, step: 1, scale: 1 };
  let last: Token | undefined;
  for (const [index, token] of tokens.entries()) {
    if (index > 0 && !/^[ -]?$/.test(token.gap)) break;
    if (last && JOINER.test(token.text) && (reading.scale > 1 || token.text !== "and")) continue;
    if (last && token.text === "point" && reading.room > 0) continue;
    const next = extend(reading, token, tokens[index - 1], vocabulary);
    if (!next) break;
    [reading, last] = [next, token];
    if (ORDINALS.has(token.text)) break;
  }
  if (!last) return undefined;
  const value = sum(reading.parts);
  const values = [value, ...otherReadings.map((other) => (other * value) / (written ?? 1))];
  const { step, scale } = reading;
  return { start: first.start, end: last.end, values, step, scale, ordinal: ORDINALS.has(last.text) };
}

function extend(
  reading: Reading,
  token: Token,
  before: Token | undefined,
  vocabulary: Vocabulary,
): Reading | null {
  const { parts, room, step } = reading;
  const scale = vocabulary.scales.get(token.text);
  if (scale) {
    // "9,497,578 thousand" multiplies a number that is larger than its scale.
    const smaller = parts.filter((part) => part < scale || (room === 0 && parts.length === 1));
    if (smaller.length === 0 && parts.length > 0) return null;
    const scaled = [...parts.filter((part) => !smaller.includes(part)), (sum(smaller) || 1) * scale];
    return { parts: scaled, room: scale, step: step * scale, scale };
  }
  if (token.text === "and a half")
    return parts.length > 0
      ? { ...reading, parts: [...parts, reading.scale / 2], room: 0, step: step / 10 }
      : null;
  const [digits] = digitValues(token.text, vocabulary);
  if (digits !== undefined) {
    if (parts.length > 0 && (token.gap !== "" || digits >= room)) return null;
    return { parts: [...parts, digits], room: 0, step: stepOf(digits, token.text), scale: 1 };
  }
  const isSecondsUnit = token.text === "second" && parts.length > 0 && token.gap !== "-";
  const value = vocabulary.numbers.get(token.text) ?? (isSecondsUnit ? undefined : ORDINALS.get(token.text));
  if (value === undefined) return null;
  if (value < 10 && room > 0 && (before?.text === "point" || step < 1)) {
    return { parts: [...parts, (value * step) / 10], room: 1, step: step / 10, scale: 1 };
  }
  return value < room ? { parts: [...parts, value], room: roomAfter(value), step: 1, scale: 1 } : null;
}

function roomAfter(value: number): number {
  if (value === 0 || value % 100 === 0) return value || 1_000;
  // French counts on from sixty and from eighty.
  if (value === 60 || value === 80) return 20;
  return value % 10 === 0 ? 10 : 1;
}

/** "Nineteen thirty-two" and "nineteen oh five". */
function spokenYear([first, ...rest]: readonly Token[], vocabulary: Vocabulary): Numeral | undefined {
  const century = first && vocabulary.numbers.get(first.text);
  if (!first || !century || century < 10 || century > 20 || !/^[ -]$/.test(rest[0]?.gap ?? ""))
    return undefined;
  const hasOh = rest[0]?.text === "oh";
  const year = vocabulary.numbers.has(rest[hasOh ? 1 : 0]?.text ?? "")
    ? readNumber(rest.slice(hasOh ? 1 : 0), vocabulary)
    : undefined;
  const value = year?.values[0] ?? 0;
  if (!year || value > 99 || (value < 10 && !hasOh)) return undefined;
  return { ...year, start: first.start, values: [century * 100 + value] };
}

function digitValues(text: string, { decimalComma }: Vocabulary): number[] {
  if (!/^\.?\d/.test(text)) return [];
  const groups = text.replace(/[ '’]/g, "").split(/[.,]/);
  const whole = Number(groups.join(""));
  if (groups.length === 1) return [whole];
  const decimal = Number(`${groups.slice(0, -1).join("")}.${groups.at(-1)}`);
  if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(text)) {
    if (decimalComma) return text.includes(",") ? [decimal, whole] : [whole, decimal];
    return [text.includes(",") ? whole : decimal];
  }
  if (groups.length === 2 || (text.includes(",") && text.includes("."))) return [decimal];
  // A version such as 3.11.2 gets a value of its own.
  return [
    groups.at(-1)?.length === 3 ? whole : groups.reduce((total, group) => total * 1e3 + Number(group), 0),
  ];
}

function stepOf(value: number, text: string): number {
  const decimals = /[.,](\d+)$/.exec(text)?.[1]?.length ?? 0;
  return Number.isInteger(value) && decimals === 3 ? 1 : 10 ** -decimals;
}

/** "3rd", "40k" and "$5m". Without a currency, "5m" is a length. */
function withSuffix(numeral: Numeral, text: string): Numeral {
  const suffix = /^(?:st|nd|rd|th|mm|[kmMb])(?![\p{L}\d])/u.exec(
    text.slice(numeral.end, numeral.end + 3),
  )?.[0];
  if (!suffix || (suffix.startsWith("m") && !/\p{Sc}/u.test(text.charAt(numeral.start - 1)))) return numeral;
  const scale = SUFFIXES[suffix] ?? 1;
  const values = numeral.values.map((value) => value * scale);
  return {
    ...numeral,
    end: numeral.end + suffix.length,
    values,
    step: numeral.step * scale,
    scale,
    ordinal: scale === 1,
  };
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

import { addressesModel } from "../../checking/stance.js";
import type { Source } from "../../contract/research.js";
import { CITATION } from "../../text/citations.js";
import { detectLanguage } from "../../text/language.js";
import { splitSentences } from "../../text/sentences.js";

/** A sentence of a source, or a part of a very long one. */
export interface Quote {
  /** Word for word, on one line. */
  text: string;
  source: Source;
  language: string;
  /** Its place among the passage's quotes, from 0. */
  position: number;
  /** Offsets into the passage. */
  start: number;
  end: number;
}

/** Leaves room in an answer for escapes and a citation. */
const LONGEST_QUOTE = 540;
const SEAMS = [/[;:；]\s?/g, /,\s|[，、]/g, /\s/g, /./gsu];
const LIST_MARK = /^(?:[-*+•>]|#{1,6})\s+/;
const FOOTNOTE_MARKS = new RegExp(`(?: ?${CITATION.source}){1,20}$`);

export function quotesOf(sources: readonly Source[], questionLanguage: string): Quote[] {
  return sources.flatMap((source) => {
    const language = detectLanguage(source.passage, questionLanguage);
    return splitSentences(source.passage)
      .filter(({ text }) => !addressesModel(text))
      .flatMap(({ start, end }) => shorten(source.passage, start, end))
      .map((range) => ({ ...range, text: tidy(source.passage.slice(range.start, range.end)) }))
      .filter(({ text }) => /[\p{L}\p{N}]/u.test(text))
      .map((quote, position) => ({ ...quote, source, language, position }));
  });
}

export function follows(quote: Quote, earlier: Quote): boolean {
  return quote.source === earlier.source && quote.position === earlier.position + 1;
}

/** A heading or a question can have every word that was asked for, and tell nothing. */
export function isFragment({ text }: Quote): boolean {
  return /[?？]$/.test(text) || (text.length < 60 && !/[.!。！:：|\d]/.test(text));
}

function tidy(text: string): string {
  return text.replace(/\s+/g, " ").trim().replace(LIST_MARK, "").replace(FOOTNOTE_MARKS, "");
}

/** Halves a sentence at the best kind of seam near its middle until each part can be quoted. */
function shorten(passage: string, start: number, end: number): { start: number; end: number }[] {
  const length = end - start;
  if (length <= LONGEST_QUOTE) return [{ start, end }];
  const offCentre = (cut: number): number => Math.abs(cut - length / 2);
  const [cut = LONGEST_QUOTE] = SEAMS.flatMap((seam) =>
    Array.from(passage.slice(start, end).matchAll(seam), (match) => match.index + match[0].length)
      .filter((at) => offCentre(at) < length / 3)
      .sort((a, b) => offCentre(a) - offCentre(b)),
  );
  return [...shorten(passage, start, start + cut), ...shorten(passage, start + cut, end)];
}

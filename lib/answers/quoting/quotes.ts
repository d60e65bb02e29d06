import { addressesModel } from "../../checking/stance.js";
import type { Source } from "../../contract/research.js";
import { proseOf } from "../../retrieval/index-terms.js";
import { CITATION } from "../../text/citations.js";
import { detectLanguage } from "../../text/language.js";
import { splitSentences } from "../../text/sentences.js";
import { type Cell, type Extent, type FoundTable, tablesIn } from "../../text/table.js";
import { describeCells } from "./cell-text.js";

/** A sentence of a source or a row of its table, or a part of a very long one. */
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
  /** Whether it gives cells of a table, each with its headings and unit. */
  isRow?: boolean;
}

/** Leaves room in an answer for escapes and a citation. */
const LONGEST_QUOTE = 540;
const SEAMS = [/[;:；]\s?/g, /,\s|[，、]/g, /\s/g, /./gsu];
const LIST_MARK = /^(?:[-*+•>]|#{1,6})\s+/;
const FOOTNOTE_MARKS = new RegExp(`(?: ?${CITATION.source}){1,20}$`);

export function quotesOf(sources: readonly Source[], questionLanguage: string): Quote[] {
  return sources.flatMap((source) => {
    const language = detectLanguage(proseOf(source.passage), questionLanguage);
    const tables = tablesIn(source.passage);
    const isInTable = ({ start }: Extent): boolean =>
      tables.some((table) => start >= table.start && start < table.end);
    const sentences = splitSentences(source.passage)
      .filter((sentence) => !isInTable(sentence))
      .filter(({ text }) => !addressesModel(text))
      .flatMap(({ start, end }) => shorten(source.passage, start, end))
      .map((range) => ({ ...range, text: tidy(source.passage.slice(range.start, range.end)) }));
    return [
      ...sentences,
      ...tables.flatMap((table) => rowsOf(table, language)).filter(({ text }) => !addressesModel(text)),
    ]
      .filter(({ text }) => /[\p{L}\p{N}]/u.test(text))
      .sort((a, b) => a.start - b.start)
      .map((quote, position) => ({ ...quote, source, language, position }));
  });
}

function rowsOf(table: FoundTable, language: string): Pick<Quote, "text" | "start" | "end" | "isRow">[] {
  const halved = (cells: readonly Cell[]): string[] => {
    const [text, half] = [describeCells(cells, table, language), Math.ceil(cells.length / 2)];
    if (text.length <= LONGEST_QUOTE) return [text];
    return cells.length > 1
      ? [...halved(cells.slice(0, half)), ...halved(cells.slice(half))]
      : splitSentences(text).map((sentence) => sentence.text);
  };
  return table.lines.flatMap((line) =>
    halved(table.cells.filter((cell) => cell.line.start === line.start)).map((text) => ({
      ...line,
      text,
      isRow: true,
    })),
  );
}

export function follows(quote: Quote, earlier: Quote): boolean {
  return quote.source === earlier.source && quote.position === earlier.position + 1;
}

/** A heading or a question can have every word that was asked for, and tell nothing. */
export function isFragment({ text, source }: Quote): boolean {
  const isHeading =
    source.heading?.split(" › ").some((heading) => heading.includes(text)) && !/[.!。！]$/.test(text);
  return !!isHeading || /[?？]$/.test(text) || (text.length < 60 && !/[.!。！:：|\d]/.test(text));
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

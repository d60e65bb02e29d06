import type { Section } from "../contract/document.js";
import { LIMITS } from "../contract/limits.js";
import type { Place } from "../contract/place.js";
import { splitSentences } from "../text/sentences.js";
import { type Table, tablesIn, writeRow, writeTable } from "../text/table.js";
import { estimateTokens } from "../text/tokens.js";

export interface PassageDraft extends Place {
  text: string;
}

/** Parts a heading from the headings above it: "Results › Costs". */
export const HEADING_SEPARATOR = " › ";

const MAX_CHARACTERS = LIMITS.passageCharacters;
const PARAGRAPH_BREAK = "\n\n";
/** In tokens, because 150 Chinese characters say as much as 400 English ones. */
const STANDS_ALONE_TOKENS = 100;
const CAPTION_TOKENS = 20;

/** Cuts a text into passages along its own seams: pages and headings, then paragraphs, then sentences. */
export function splitIntoPassages(sections: readonly Section[]): PassageDraft[] {
  return sections.flatMap(({ text, ...place }) => {
    const passages = joinShort(paragraphsOf(text).flatMap(splitParagraph));
    // A PDF's headings stand in its text too. Alone they say nothing that the next passage's place does not.
    const path = place.heading?.split(HEADING_SEPARATOR) ?? [];
    const isHeadings =
      passages.length > 1 && paragraphsOf(passages[0] ?? "").every((line) => path.includes(line));
    return passages.slice(isHeadings ? 1 : 0).map((passage) => ({ text: passage, ...place }));
  });
}

/** A document's text as it was read, with each heading once. */
export function textOf(sections: readonly Section[]): string {
  return sections
    .flatMap((section, index) => [...headingsOpenedBy(section, sections[index - 1]), section.text])
    .filter(Boolean)
    .join(PARAGRAPH_BREAK);
}

function headingsOpenedBy(section: Section, previous: Section | undefined): string[] {
  const path = section.heading?.split(HEADING_SEPARATOR) ?? [];
  const open = previous?.heading?.split(HEADING_SEPARATOR) ?? [];
  const firstNew = path.findIndex((heading, depth) => heading !== open[depth]);
  const opened = firstNew < 0 ? [] : path.slice(firstNew);
  // A PDF's headings stand in its text already.
  return section.page === undefined ? opened : [];
}

function paragraphsOf(text: string): string[] {
  return text
    .split(/\n\s*\n/)
    .map((paragraph) => paragraph.trim())
    .filter(Boolean);
}

function joinShort(paragraphs: readonly string[]): string[] {
  const passages: string[] = [];
  for (const paragraph of paragraphs) {
    const last = passages.at(-1);
    if (last !== undefined && belongTogether(last, paragraph)) {
      passages[passages.length - 1] = last + PARAGRAPH_BREAK + paragraph;
    } else {
      passages.push(paragraph);
    }
  }
  return passages;
}

/** Short paragraphs gather until they can stand alone, and a caption stays with what it introduces. */
function belongTogether(passage: string, next: string): boolean {
  if (passage.length + PARAGRAPH_BREAK.length + next.length > MAX_CHARACTERS) return false;
  const tokens = estimateTokens(passage);
  return tokens < CAPTION_TOKENS || Math.max(tokens, estimateTokens(next)) < STANDS_ALONE_TOKENS;
}

function splitParagraph(paragraph: string): string[] {
  if (paragraph.length <= MAX_CHARACTERS) return [paragraph];
  const pieces: string[][] = [];
  let start = 0;
  for (const table of tablesIn(paragraph)) {
    pieces.push(splitEvenly(paragraph.slice(start, table.start)), splitTable(table));
    start = table.end;
  }
  return [...pieces.flat(), ...splitEvenly(paragraph.slice(start))];
}

/** Each piece repeats the caption, the unit and the headings. */
function splitTable(whole: Table): string[] {
  const table = { ...whole, unit: whole.unit === whole.columns[0] ? "" : whole.unit };
  const head = writeTable({ ...table, rows: [] });
  if (table.rows.length === 0) return splitEvenly(head);
  const pieces: string[] = [];
  let open = false;
  for (const row of table.rows) {
    const line = `\n${writeRow(row)}`;
    const fits = head.length + line.length <= MAX_CHARACTERS;
    if (!fits) pieces.push(...splitRow(table, row));
    else if (open && (pieces.at(-1) ?? "").length + line.length <= MAX_CHARACTERS)
      pieces.push(pieces.pop() + line);
    else pieces.push(head + line);
    open = fits;
  }
  return pieces;
}

/** A row too wide for a passage is halved by columns. A cell that is too long by itself is prose. */
function splitRow(table: Table, [label = "", ...values]: readonly string[]): string[] {
  const [corner = "", ...headings] = table.columns;
  const split = (filled: readonly number[]): string[] => {
    const columns = [corner, ...filled.map((at) => headings[at] ?? "")];
    const row = [label, ...filled.map((at) => values[at] ?? "")];
    const text = writeTable({ ...table, columns, rows: [row] });
    if (text.length <= MAX_CHARACTERS) return [text];
    if (filled.length <= 1)
      return splitEvenly([table.caption, label, columns[1], row[1]].filter(Boolean).join("\n"));
    const half = Math.ceil(filled.length / 2);
    return [...split(filled.slice(0, half)), ...split(filled.slice(half))];
  };
  return split([...values.keys()].filter((at) => values[at]));
}

/** Pieces of about one length, so that no stub is left at the end. */
function splitEvenly(paragraph: string): string[] {
  const pieces: string[] = [];
  let start = 0;
  while (paragraph.length - start > MAX_CHARACTERS) {
    const left = paragraph.length - start;
    const evenLength = left / Math.ceil(left / MAX_CHARACTERS);
    // The extra text shows whether a sentence ends at the limit or only seems to.
    const end = start + bestCut(paragraph.slice(start, start + MAX_CHARACTERS + 100), evenLength);
    pieces.push(paragraph.slice(start, end));
    start = end;
  }
  return [...pieces, paragraph.slice(start)].map((piece) => piece.trim()).filter(Boolean);
}

const sentenceEnds = (text: string): number[] => splitSentences(text).map(({ end }) => end);
const endsOf = (pattern: RegExp) => (text: string) =>
  Array.from(text.matchAll(pattern), (match) => match.index + match[0].length);

/** Where a text may be cut, from the best kind of place to the worst. */
const SEAMS = [sentenceEnds, endsOf(/\n|[;,،]\s|[，；、]/gu), endsOf(/\s/gu), endsOf(/.(?!\p{M})/gsu)];

function bestCut(text: string, wanted: number): number {
  for (const seams of SEAMS) {
    const [nearest] = seams(text)
      .filter((cut) => cut >= wanted / 4 && cut <= MAX_CHARACTERS)
      .sort((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted));
    if (nearest !== undefined) return nearest;
  }
  return text.slice(0, MAX_CHARACTERS).replace(/\p{Surrogate}$/u, "").length;
}

import { tidy } from "../../text/characters.js";
import { statesUnit } from "../../text/table.js";
import {
  endsSentence,
  joinsWithoutSpace,
  runsOn,
  startsListItem,
  unwrapped,
  type Vocabulary,
  vocabularyOf,
} from "../wrapping.js";
import { groupRuns, type Page, type Span } from "./spans.js";

export interface Paragraph extends Pick<Span, "text" | "size" | "font" | "table"> {
  page: number;
  /** Whether its last line is as wide as prose is, so that it may go on overleaf. */
  endsFull: boolean;
  /** Of a heading: the more prominent its type, the higher. */
  rank?: number;
  /** Whether a table has taken it as its caption. */
  isCaption?: boolean;
}

/** What a document's running text looks like. */
interface Body {
  size: number;
  fonts: ReadonlySet<string | undefined>;
  vocabulary: Vocabulary;
}

const HEADING = { scale: 1.15, characters: 120, plainWords: 8 };
/** The marks of footnotes, where they were drawn apart from the words that they stand beside. */
const STRAY_MARKS = /^(?:\([a-z]\)[\s,]*)+$/;
const PROSE_CHARACTERS = 60;

export function paragraphsOf(pages: readonly Page[]): Paragraph[] {
  const lines = pages.flatMap((page) => page.lines).filter(({ table }) => !table);
  const body = {
    size: commonest(lines.map(({ size, text }) => [size, text.length])),
    fonts: bodyFonts(lines),
    vocabulary: vocabularyOf(lines.map(({ text }) => text)),
  };
  return pages.flatMap((page) => paragraphsOfPage(page, body));
}

/** The fonts that each set a good share of the text. Any other is taken for bold or italic. */
function bodyFonts(lines: readonly Span[]): Set<string | undefined> {
  const characters = new Map<string | undefined, number>();
  // What OCR read has no font.
  for (const { font, text } of lines)
    if (font) characters.set(font, (characters.get(font) ?? 0) + text.length);
  const most = [...characters.values()].reduce((a, b) => Math.max(a, b), 0);
  return new Set([...characters].filter(([, count]) => count > most / 3).map(([font]) => font));
}

function paragraphsOfPage({ lines, number }: Page, body: Body): Paragraph[] {
  const steps = lines.slice(1).map((line, index) => stepBetween(lines[index] ?? line, line));
  // Only lines that run on show the spacing inside a paragraph.
  const inside = steps.filter(
    (step, index) => step > 0.8 && step < 3 && !endsSentence(lines[index]?.text ?? ""),
  );
  const leading = commonest(inside.map((step) => [step, 1])) || 1.2;
  const width = lines.reduce((widest, line) => Math.max(widest, widthOf(line)), 0);
  const runs = groupRuns(lines, (a, b) => shareParagraph(a, b, leading) && !endsTitle(a, b, width));
  return runs
    .map((run, index): Paragraph => {
      const [{ size, font, table }, last = run[0]] = [run[0], run.at(-1)];
      const text = tidy(joinLines(run, body.vocabulary));
      const endsFull = last.text.length > PROSE_CHARACTERS && widthOf(last) > width * 0.85;
      const paragraph = { text, size, font, table, page: number, endsFull };
      const rank = table ? undefined : rankOf(paragraph, runs[index + 1]?.[0], body);
      return rank ? { ...paragraph, rank, text: text.replace(/\s+/g, " ") } : paragraph;
    })
    .filter(({ text, size }) => text && !(size < body.size && STRAY_MARKS.test(text)));
}

/** A short line in a font of its own, or above a table's unit, needs no space below it to stand alone. */
function endsTitle(line: Span, next: Span, width: number): boolean {
  const opensProse = !endsSentence(line.text) && widthOf(next) > width * 0.85 && /^\p{Lu}/u.test(next.text);
  const isApart =
    opensProse ||
    line.font !== next.font ||
    statesUnit(line.text) ||
    (/^\(.*\)$/.test(next.text) && statesUnit(next.text));
  return (
    isApart &&
    widthOf(line) < width * 0.6 &&
    line.text.length < HEADING.characters &&
    !runsOn(line.text, next.text)
  );
}

/** A heading is short, and has larger type, another font, or else prose right below it. */
function rankOf({ text, size, font }: Paragraph, next: Span | undefined, body: Body): number | undefined {
  if (text.length > HEADING.characters || !/\p{L}{2}/u.test(text) || /[,;。]$|\p{Ll}\. \d+$/u.test(text))
    return undefined;
  if (statesUnit(text) || text.split("\t").length > 2 || /^[(•\p{Ll}]/u.test(text)) return undefined;
  const isOverTable = !!next && (!!next.table || statesUnit(next.text));
  if (size < body.size * 0.8 && !isOverTable) return undefined;
  const isCapitals = text === text.toUpperCase() && text !== text.toLowerCase();
  const isEmphasised = !!font && !body.fonts.has(font);
  const leadsProse =
    text.split(/\s/).length <= HEADING.plainWords &&
    !/[\t\n]/.test(text) &&
    !endsSentence(text) &&
    !startsListItem(text) &&
    !!next &&
    !next.table &&
    next.text.length > PROSE_CHARACTERS;
  if (text.endsWith(".") && (!isEmphasised || /\s\p{Ll}{5}/u.test(text))) return undefined;
  if (size < body.size * HEADING.scale && !isEmphasised && !leadsProse) return undefined;
  return Math.round(size) * 4 + (isEmphasised ? 2 : 0) + (isCapitals ? 1 : 0);
}

/** From one baseline to the next, in font sizes. */
function stepBetween(line: Span, next: Span): number {
  return (next.baseline - line.baseline) / line.size;
}

function shareParagraph(line: Span, next: Span, leading: number): boolean {
  if (line.table || next.table || Math.abs(line.size - next.size) > line.size * 0.1) return false;
  const step = stepBetween(line, next);
  const startsColumn = step < 0;
  if (startsColumn) return !endsSentence(line.text) && !line.text.includes("\t");
  if (step > leading * 1.25) return step < 3 && runsOn(line.text, next.text);
  const indented = next.left - line.left > line.size * 0.8 && !startsListItem(line.text);
  return !(endsSentence(line.text) && (indented || widthOf(line) < widthOf(next) * 0.7));
}

function joinLines(lines: readonly Span[], vocabulary: Vocabulary): string {
  const width = lines.reduce((widest, line) => Math.max(widest, widthOf(line)), 0);
  return lines
    .map((line, index) => {
      // Word draws bullets with a symbol font's private characters.
      const text = line.text.replace(/^(?:\p{Co}|[•●])\s*/u, "• ").replace(/\p{Co}/gu, "");
      const next = lines[index + 1];
      if (!next) return text;
      return wasWrapped(line, next, width) ? unwrapped(text, next.text, vocabulary) : `${text}\n`;
    })
    .join("");
}

function wasWrapped(line: Span, next: Span, width: number): boolean {
  if (next.text.includes("\t") || /^\p{Co}/u.test(next.text) || startsListItem(next.text)) return false;
  const vertical = line.text.length <= 2 && joinsWithoutSpace(line.text, next.text);
  if (vertical || runsOn(line.text, next.text)) return true;
  return (
    !line.text.includes("\t") &&
    widthOf(line) > Math.max(width * (endsSentence(line.text) ? 0.85 : 0.6), line.size * 8)
  );
}

function widthOf({ left, right }: Span): number {
  return right - left;
}

/** The value, to one decimal, that has the most weight; 0 if there is none. */
function commonest(weighted: readonly [value: number, weight: number][]): number {
  const weights = new Map<number, number>();
  for (const [value, weight] of weighted) {
    const rounded = Math.round(value * 10) / 10;
    weights.set(rounded, (weights.get(rounded) ?? 0) + weight);
  }
  return [...weights].sort((a, b) => b[1] - a[1] || a[0] - b[0])[0]?.[0] ?? 0;
}

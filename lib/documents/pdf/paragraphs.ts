import type { Section } from "../../contract/document.js";
import { tidy } from "../../text/characters.js";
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

interface Paragraph {
  text: string;
  isHeading: boolean;
}

const HEADING = { scale: 1.15, characters: 120 };

/** A heading is only a guess from the size of its type, so it stays in the page's text as well. */
export function sectionsOfPages(pages: readonly Page[]): Section[] {
  const lines = pages.flatMap((page) => page.lines);
  const vocabulary = vocabularyOf(lines.map(({ text }) => text));
  const bodySize = commonest(lines.map(({ size, text }) => [size, text.length]));
  let heading: string | undefined;
  return pages.flatMap((page) =>
    groupRuns(paragraphsOf(page.lines, bodySize, vocabulary), (a, b) => a.isHeading || !b.isHeading).map(
      (run) => {
        if (run[0].isHeading) heading = run[0].text;
        return {
          text: run.map(({ text }) => text).join("\n\n"),
          page: page.number,
          ...(heading && { heading }),
        };
      },
    ),
  );
}

function paragraphsOf(lines: readonly Span[], bodySize: number, vocabulary: Vocabulary): Paragraph[] {
  const steps = lines.slice(1).map((line, index) => stepBetween(lines[index] ?? line, line));
  // Only lines that run on show the spacing inside a paragraph.
  const inside = steps.filter(
    (step, index) => step > 0.8 && step < 3 && !endsSentence(lines[index]?.text ?? ""),
  );
  const leading = commonest(inside.map((step) => [step, 1])) || 1.2;
  return groupRuns(lines, (a, b) => shareParagraph(a, b, leading))
    .map((run) => {
      const text = tidy(joinLines(run, vocabulary));
      const isHeading = run[0].size >= bodySize * HEADING.scale && looksLikeHeading(text);
      return { text: isHeading ? text.replace(/\s+/g, " ") : text, isHeading };
    })
    .filter(({ text }) => text);
}

function looksLikeHeading(text: string): boolean {
  return text.length <= HEADING.characters && /\p{L}{2}/u.test(text) && !/[.,;。]$/.test(text);
}

/** From one baseline to the next, in font sizes. */
function stepBetween(line: Span, next: Span): number {
  return (next.baseline - line.baseline) / line.size;
}

function shareParagraph(line: Span, next: Span, leading: number): boolean {
  if (Math.abs(line.size - next.size) > line.size * 0.1) return false;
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

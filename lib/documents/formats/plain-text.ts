import type { Block } from "../outline.js";
import {
  endsSentence,
  runsOn,
  startsListItem,
  unwrapped,
  type Vocabulary,
  vocabularyOf,
} from "../wrapping.js";

/** Editors and mail programs wrap between these columns. */
const WRAP_COLUMNS = { min: 30, max: 135 };

export function plainTextBlocks(text: string): Block[] {
  const paragraphs = text.split(/\n\s*\n/).map((paragraph) =>
    paragraph
      .trim()
      .split("\n")
      .map((line) => line.trim()),
  );
  const vocabulary = vocabularyOf(paragraphs.filter((lines) => lines.length > 1).flat());
  return paragraphs.map((lines) => ({ text: joinLines(lines, vocabulary) }));
}

/** Undoes hard wrapping, and keeps the line ends of lists, tables and logs. */
function joinLines(lines: readonly string[], vocabulary: Vocabulary): string {
  const width = lines.reduce((widest, line) => Math.max(widest, columnsOf(line)), 0);
  // Text with a paragraph on each line has no blank lines to part them.
  if (width > WRAP_COLUMNS.max * 3) return lines.join("\n\n");
  if (width < WRAP_COLUMNS.min || width > WRAP_COLUMNS.max || !isProse(lines)) return lines.join("\n");
  return lines
    .map((line, index) => {
      const next = lines[index + 1];
      if (next === undefined) return line;
      return wasWrapped(line, next, width) ? unwrapped(line, next, vocabulary) : `${line}\n`;
    })
    .join("");
}

/** Records and log entries neither end like sentences nor run on from line to line. */
function isProse(lines: readonly string[]): boolean {
  const records = lines.filter((line) => /\t|\S {3,}\S|[,;|=]\p{L}|^\[?\d+[-:/]\d/u.test(line));
  if (records.length > lines.length / 2) return false;
  return lines.some((line, index) => endsSentence(line) || runsOn(line, lines[index + 1] ?? ""));
}

function wasWrapped(line: string, next: string, width: number): boolean {
  if (startsListItem(next) || (/^[\p{L} ]{1,20}: /u.test(next) && !runsOn(line, next))) return false;
  const nextWord = /^[^\s\u2E80-\uFFEF]*/.exec(next)?.[0] ?? "";
  const full = columnsOf(line) + 1 + nextWord.length >= width * 0.95;
  return full || (runsOn(line, next) && columnsOf(line) > width / 2);
}

/** East Asian characters take two columns. */
function columnsOf(line: string): number {
  return line.length + (line.match(/[\u2E80-\uD7AF\uFF00-\uFF60]/g)?.length ?? 0);
}

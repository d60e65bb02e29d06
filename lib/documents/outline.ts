import type { Section } from "../contract/document.js";
import { tidy } from "../text/characters.js";
import { statesUnit, type Table, writeTable } from "../text/table.js";
import { CAPTION_CHARACTERS, partsOf, type Row } from "./formats/grid.js";
import { HEADING_SEPARATOR } from "./passages.js";
import { endsSentence } from "./wrapping.js";

/** A paragraph, a heading of some level (1 is the highest), or a table, which has no text. */
export interface Block {
  text: string;
  level?: number;
  table?: Table;
  isItem?: boolean;
}

type Heading = { text: string; level: number };

/** Anything longer is a paragraph in a heading's style. */
const HEADING_CHARACTERS = 150;

const NUMBERED_CAPTION = /^(?:Tab(?:\.|le|elle|leau|la|ella|ela|el)|Exhibit|Schedule|Таблица|表) ?[\dA-Z]/;
const ROMAN = {
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
};

/** Groups paragraphs under the path of headings above them. */
export function sectionsOf(blocks: readonly Block[]): Section[] {
  const sections: Section[] = [];
  let path: Heading[] = [];
  let paragraphs: string[] = [];

  function closeSection(nextLevel: number): void {
    // A heading with nothing under it is still something that the document says.
    const last = path.at(-1);
    if (paragraphs.length === 0 && last && last.level >= nextLevel) {
      paragraphs = path.splice(-1).map(({ text }) => text);
    }
    const heading = path.map(({ text }) => text).join(HEADING_SEPARATOR);
    if (paragraphs.length > 0) sections.push({ text: paragraphs.join("\n\n"), ...(heading && { heading }) });
    paragraphs = [];
  }

  for (const { level, text: raw } of withTablesWritten(blocks)) {
    const text = tidy(raw);
    if (!text) continue;
    if (level === undefined || text.length > HEADING_CHARACTERS) {
      paragraphs.push(text);
    } else {
      closeSection(level);
      path = [...path.filter((above) => above.level < level), { level, text: text.replace(/\s+/g, " ") }];
    }
  }
  closeSection(0);
  return sections;
}

/** A table takes its caption and its unit from the lines around it. */
function withTablesWritten(blocks: readonly Block[]): Block[] {
  const written: Block[] = [];
  const lineIf = (block: Block | undefined, isWanted: (line: string) => boolean): string | undefined =>
    block?.text &&
    !block.level &&
    !block.isItem &&
    block.text.length <= CAPTION_CHARACTERS &&
    isWanted(block.text)
      ? block.text
      : undefined;
  const isNumbered = (line: string): boolean => NUMBERED_CAPTION.test(line);
  const isTitle = (line: string): boolean => isNumbered(line) || line.endsWith(":") || !endsSentence(line);
  const isUnit = (line: string): boolean => statesUnit(line) && isTitle(line);
  let free = 0;
  const takeAbove = (isWanted: (line: string) => boolean): string | undefined =>
    written.length > free && lineIf(written.at(-1), isWanted) ? written.pop()?.text : undefined;

  for (let at = 0; at < blocks.length; at++) {
    const { table, ...block } = blocks[at] ?? { text: "" };
    if (!table) {
      written.push(block);
      continue;
    }
    const unit = table.unit ?? takeAbove(isUnit);
    let caption = table.caption || takeAbove(isNumbered);
    const below =
      caption || blocks[at + 2]?.table
        ? undefined
        : lineIf(blocks[at + 1], (line) => isNumbered(line) || (!unit && isUnit(line)));
    if (below) at++;
    const heading = written.at(-1)?.level ? written.at(-1)?.text : undefined;
    caption ||= below ?? heading ?? takeAbove(isTitle);
    free = written.push({ text: writeTable({ ...table, caption, unit }) });
  }
  return written;
}

export function blocksOfGrid(grid: readonly Row[], headingRows: number): Block[] {
  return partsOf(grid, headingRows).map((part) =>
    "table" in part ? { text: "", table: part.table } : { text: part.text },
  );
}

/** Blocks as one line, for a heading or a cell. */
export function lineOf(blocks: readonly Block[]): string {
  const lines = blocks.map(({ text, table }) =>
    table ? [table.columns, ...table.rows].flat().join(" ") : text,
  );
  return lines.join(" ").replace(/\s+/g, " ").trim();
}

/** A list's item, opened by its number if it has one. An item that was struck out has no blocks, and so no number. */
export function listItem(label: string, [first, ...rest]: readonly Block[]): Block[] {
  if (!first) return [];
  return first.table
    ? [{ text: label }, first, ...rest]
    : [{ ...first, text: `${label} ${first.text.trim()}`.trim(), isItem: true }, ...rest];
}

/** A number in the style whose first is `one`: "1", "a", "A", "i" or "I". */
export function listNumber(number: number, one = "1"): string {
  if (number < 1 || number > 3_999 || !/^[ai]$/i.test(one)) return String(number);
  let text = String.fromCharCode(97 + ((number - 1) % 26)).repeat(Math.ceil(number / 26));
  if (one.toLowerCase() === "i") {
    let left = number;
    text = "";
    for (const [letters, worth] of Object.entries(ROMAN))
      for (; left >= worth; left -= worth) text += letters;
  }
  return one === one.toUpperCase() ? text.toUpperCase() : text;
}

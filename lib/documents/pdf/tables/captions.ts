import { tidy } from "../../../text/characters.js";
import { splitSentences } from "../../../text/sentences.js";
import { statesUnit, writeTable } from "../../../text/table.js";
import { endsSentence } from "../../wrapping.js";
import type { Paragraph } from "../paragraphs.js";
import type { PrintedTable } from "../spans.js";

const CAPTION_CHARACTERS = 240;
const TITLE_LINES = 3;
const BRACKETED = /\((?:[^()]|\([^()]*\))*\)/g;

/** Writes each table out with the caption and unit that stand above it, or on the page before. */
export function withCaptions(paragraphs: readonly Paragraph[]): Paragraph[] {
  const done: Paragraph[] = [];
  for (const paragraph of paragraphs) {
    if (!paragraph.table) {
      done.push(paragraph);
      continue;
    }
    const before = done.slice(-2 * TITLE_LINES);
    const table =
      continued(paragraph.table, paragraph.page, before) ??
      captioned(paragraph.table, paragraph.page, before);
    done.push({ ...paragraph, table, text: tidy(writeTable(table)) });
  }
  return done;
}

/** A table that runs over a page has the same columns, with their headings repeated or left out. */
function continued(
  table: PrintedTable,
  page: number,
  before: readonly Paragraph[],
): PrintedTable | undefined {
  const isLeadIn = ({ table, text }: Paragraph): boolean => !table && endsSentence(text);
  const isBare = !table.columns.some(Boolean) && table.edges.length > 1;
  const last = isBare
    ? before.findLast((paragraph) => paragraph.table || isLeadIn(paragraph))
    : before.at(-1);
  const earlier = last?.table;
  if (!earlier || earlier.edges.length !== table.edges.length) return undefined;
  const headings = table.columns.slice(1);
  const repeats = headings.every((heading, index) => heading === earlier.columns[index + 1]);
  const linesUp = table.edges.every(
    (edge, index) => Math.abs(edge - (earlier.edges[index] ?? 0)) < 2 * last.size,
  );
  if (headings.some(Boolean) ? !repeats : !linesUp || page > last.page + 1) {
    return linesUp && page === last.page
      ? { ...table, caption: earlier.caption, unit: table.unit || earlier.unit }
      : undefined;
  }
  const corner = table.columns[0] || earlier.columns[0] || "";
  return { ...earlier, columns: [corner, ...earlier.columns.slice(1)], rows: table.rows };
}

/** Marks the paragraphs that go into the caption whole, so that they are not said twice. */
function captioned(table: PrintedTable, page: number, before: readonly Paragraph[]): PrintedTable {
  const near = before.filter((paragraph) => paragraph.page >= page - 1);
  const titles = titlesOn(page, near);
  const last = near.at(-1);
  const lines = titles.length > 0 ? titles.flatMap(({ text }) => text.split("\n")) : leadInOf(last);
  const unit = lines.map(unitIn).findLast(Boolean) ?? "";
  const words = lines
    .map((line) => line.replace(unit, "").replace(/\s+(?=[:.]$)/, ""))
    .join(" ")
    .trim();
  const caption = words.length <= CAPTION_CHARACTERS ? words : "";
  const whole = last?.page === page && last.text === lines[0] ? [last] : titles;
  if (caption === words) for (const paragraph of whole) paragraph.isCaption = true;
  const own = [unit, table.unit].filter(Boolean).join(" ");
  return { ...table, caption, unit: own || inheritedUnit({ ...table, caption }, page, near) };
}

function titlesOn(page: number, before: readonly Paragraph[]): Paragraph[] {
  const isTitle = ({ text, table, rank, page: own }: Paragraph): boolean =>
    !table && own === page && (!!rank || (text.length <= CAPTION_CHARACTERS / 2 && !endsSentence(text)));
  return before.slice(before.findLastIndex((paragraph) => !isTitle(paragraph)) + 1).slice(-TITLE_LINES);
}

/** The paragraph's last sentence, if it introduces the table or is all that the paragraph says. */
function leadInOf(paragraph: Paragraph | undefined): string[] {
  if (!paragraph || paragraph.table) return [];
  const sentence = splitSentences(paragraph.text).at(-1)?.text ?? "";
  return /:$|\btables?\b/i.test(sentence) || sentence === paragraph.text || statesUnit(sentence)
    ? [sentence]
    : [];
}

/** A statement that goes on, overleaf or under a subtitle, does not repeat its unit. */
function inheritedUnit(
  { caption, columns, rows }: PrintedTable,
  page: number,
  before: readonly Paragraph[],
): string | undefined {
  if (columns.some(statesUnit)) return undefined;
  const isOfMoney = rows.flat().some((cell) => /^\p{Sc}[^.]*$/u.test(cell));
  const goesOn = ({ table, page: own }: Paragraph): boolean =>
    (!!caption && table?.caption === caption) ||
    (isOfMoney && own === page && table?.columns.slice(1).join() === columns.slice(1).join());
  const earlier = before.findLast(goesOn)?.table;
  return [earlier?.unit, earlier?.columns[0]].find((text) => text && statesUnit(text));
}

/** "(in millions)" within a sentence, or a short line that says nothing else. */
function unitIn(line: string): string | undefined {
  const bracketed = line.match(BRACKETED)?.findLast(statesUnit);
  return bracketed ?? (statesUnit(line) && !/\d/.test(line) && !endsSentence(line) ? line : undefined);
}

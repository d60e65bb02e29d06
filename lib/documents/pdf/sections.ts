import type { Section } from "../../contract/document.js";
import { tidy } from "../../text/characters.js";
import { splitSentences } from "../../text/sentences.js";
import { statesUnit, writeTable } from "../../text/table.js";
import { HEADING_SEPARATOR } from "../passages.js";
import { endsSentence, runsOn } from "../wrapping.js";
import { type Paragraph, paragraphsOf } from "./paragraphs.js";
import { groupRuns, type Page, type PrintedTable } from "./spans.js";

const HEADING_DEPTH = 3;
/** Type does not show where a chapter ends, so a heading stands above later ones for so many pages only. */
const HEADING_PAGES = 2;
const CAPTION_CHARACTERS = 240;
const FEW_WORDS = 40;
const TITLE_LINES = 3;
const BRACKETED = /\((?:[^()]|\([^()]*\))*\)/g;

/** A heading is only a guess from its type, so it stays in the page's text as well. */
export function sectionsOfPages(pages: readonly Page[]): Section[] {
  const paragraphs = withCaptions(withWholeSentences(paragraphsOf(pages)));
  let path: Paragraph[] = [];
  return runsUnderHeadings(paragraphs).flatMap((run) => {
    // Lines of one title are alike in style, and none of them replaces another.
    const opened = run.filter(({ rank }) => rank);
    const recent = path.filter(({ page }) => opened.length === 0 || run[0].page - page <= HEADING_PAGES);
    path = [...opened.reduce(above, recent), ...opened];
    const heading = path
      .slice(-HEADING_DEPTH)
      .map(({ text }) => text)
      .join(HEADING_SEPARATOR);
    const text = run
      .filter(({ isCaption }) => !isCaption)
      .map(({ text }) => text)
      .join("\n\n");
    return text ? { text, page: run[0].page, ...(heading && { heading }) } : [];
  });
}

/** A heading opens a section, unless only other headings or a few words stand above it on its page. */
function runsUnderHeadings(paragraphs: readonly Paragraph[]): [Paragraph, ...Paragraph[]][] {
  return groupRuns(paragraphs, (a, b) => a.page === b.page).flatMap((page) => {
    const body = page.findIndex(({ rank, text }) => !rank && (endsSentence(text) || text.length > FEW_WORDS));
    return groupRuns(page, (a, b) => !!a.rank || !b.rank || page.indexOf(b) < body);
  });
}

/** The headings that stay open above a new one. */
function above(path: Paragraph[], { rank = 0, font }: Paragraph): Paragraph[] {
  const peer = path.findIndex(
    (open) => (open.rank ?? 0) < rank || (open.rank === rank && open.font === font),
  );
  return peer < 0 ? path : path.slice(0, peer);
}

/** A sentence that crosses a page is finished on the page where it begins. */
function withWholeSentences(paragraphs: readonly Paragraph[]): Paragraph[] {
  const whole: Paragraph[] = [];
  for (const paragraph of paragraphs) {
    const last = whole.at(-1);
    if (!last || !breaksOff(last, paragraph)) {
      whole.push({ ...paragraph });
      continue;
    }
    const end = splitSentences(paragraph.text)[0]?.end;
    last.text = `${last.text.replace(/(?<!-)$/, " ")}${paragraph.text.slice(0, end)}`;
    const rest = paragraph.text.slice(end).trim();
    if (rest) whole.push({ ...paragraph, text: rest });
  }
  return whole;
}

function breaksOff(last: Paragraph, next: Paragraph): boolean {
  if (next.page !== last.page + 1 || [last, next].some(({ rank, table }) => rank || table)) return false;
  if (runsOn(last.text, next.text)) return true;
  return (
    last.endsFull &&
    last.size === next.size &&
    !endsSentence(last.text) &&
    /^[\p{L}\p{N}\p{Sc}]/u.test(next.text)
  );
}

/** Writes each table out with the caption and unit that stand above it, or on the page before. */
function withCaptions(paragraphs: readonly Paragraph[]): Paragraph[] {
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
  const isTitle = ({ text, table, rank, page: own }: Paragraph): boolean =>
    !table && own === page && (!!rank || (text.length <= CAPTION_CHARACTERS / 2 && !endsSentence(text)));
  const titles = near.slice(near.findLastIndex((paragraph) => !isTitle(paragraph)) + 1).slice(-TITLE_LINES);
  const last = near.at(-1);
  const sentence =
    titles.length === 0 && last && !last.table ? (splitSentences(last.text).at(-1)?.text ?? "") : "";
  const leadIn =
    /:$|\btables?\b/i.test(sentence) || sentence === last?.text || statesUnit(sentence) ? sentence : "";
  for (const paragraph of titles) paragraph.isCaption = true;
  if (last?.text === leadIn && last.page === page && leadIn.length <= CAPTION_CHARACTERS)
    last.isCaption = true;
  const lines = [...titles.flatMap(({ text }) => text.split("\n")), leadIn].filter(Boolean);
  const unit = lines.map(unitIn).findLast(Boolean) ?? "";
  const caption = lines
    .map((line) => (unit ? line.replace(unit, "").replace(/\s+(?=[:.]$)/, "") : line))
    .join(" ");
  // A statement that goes on, overleaf or under a subtitle, does not repeat its unit.
  const isOfMoney = table.rows.flat().some((cell) => /^\p{Sc}[^.]*$/u.test(cell));
  const goesOn = ({ table: other, page: itsPage }: Paragraph): boolean =>
    (!!caption && other?.caption === caption) ||
    (isOfMoney && itsPage === page && other?.columns.slice(1).join() === table.columns.slice(1).join());
  const earlier = near.findLast(goesOn)?.table;
  const own = [unit, table.unit].filter(Boolean).join(" ");
  const inherited = table.columns.some(statesUnit)
    ? ""
    : [earlier?.unit, earlier?.columns[0]].find((text) => text && statesUnit(text));
  return { ...table, caption: caption.length <= CAPTION_CHARACTERS ? caption : "", unit: own || inherited };
}

/** "(in millions)" within a sentence, or a short line that says nothing else. */
function unitIn(line: string): string | undefined {
  const bracketed = line.match(BRACKETED)?.findLast(statesUnit);
  return bracketed ?? (statesUnit(line) && !/\d/.test(line) && !endsSentence(line) ? line : undefined);
}

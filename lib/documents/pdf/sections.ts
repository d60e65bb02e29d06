import type { Section } from "../../contract/document.js";

import { splitSentences } from "../../text/sentences.js";
import { HEADING_SEPARATOR } from "../passages.js";
import { endsSentence, runsOn } from "../wrapping.js";
import { type Paragraph, paragraphsOf } from "./paragraphs.js";
import { groupRuns, type Page } from "./spans.js";
import { withCaptions } from "./tables/captions.js";

const HEADING_DEPTH = 3;
/** Type does not show where a chapter ends, so a heading stands above later ones for so many pages only. */
const HEADING_PAGES = 2;
const FEW_WORDS = 40;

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

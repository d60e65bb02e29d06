import type { Section } from "../contract/document.js";
import { tidy } from "../text/characters.js";
import { HEADING_SEPARATOR } from "./passages.js";

/** A paragraph or, with a level, a heading. Level 1 is the highest. */
export interface Block {
  text: string;
  level?: number;
}

type Heading = Required<Block>;

/** Anything longer is a paragraph in a heading's style. */
const HEADING_CHARACTERS = 150;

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

  for (const { level, text: raw } of blocks) {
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

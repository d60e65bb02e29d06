import { splitIntoPassages } from "../../../lib/documents/passages.js";
import type { WebPage } from "../../../lib/providers/search/search.js";
import type { Contender } from "../../../lib/retrieval/rank.js";
import { detectLanguage } from "../../../lib/text/language.js";

const TOP_RESULTS = 5;

/**
 * Cuts the pages of several searches into passages. A search engine sees synonyms and other languages
 * where words cannot match, so its judgement stands for the opening of its top results.
 */
export function webContenders(
  searches: readonly (readonly WebPage[])[],
  questionLanguage: string,
): Contender[] {
  return distinctPages(searches).flatMap(({ page: { text, ...origin }, place }) => {
    const language = detectLanguage(text, questionLanguage);
    return splitIntoPassages([{ text }]).map((passage, position) => ({
      candidate: { kind: "web", ...origin, passage: passage.text },
      language,
      stored: false,
      engineRank: 1 / ((1 + place) * (1 + position)),
      alwaysKept: place < TOP_RESULTS && position === 0,
    }));
  });
}

/** Each page once, with its best place. One address can come with another extract for each search. */
function distinctPages(searches: readonly (readonly WebPage[])[]): { page: WebPage; place: number }[] {
  const placed = searches.flatMap((pages) => pages.map((page, place) => ({ page, place })));
  return placed
    .sort((a, b) => a.place - b.place)
    .filter(
      ({ page }, index) =>
        placed.findIndex((other) => other.page.url === page.url && other.page.text === page.text) === index,
    );
}

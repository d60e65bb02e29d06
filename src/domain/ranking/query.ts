import { isStopWord } from "../text/stop-words.js";
import { fold, wordsOf } from "../text/words.js";
import { countTerms } from "./bm25.js";
import { indexTerms } from "./index-terms.js";

/** The weight of each term, from 0 to 1. */
export type Query = ReadonlyMap<string, number>;

export interface Wording {
  question: string;
  /** Other phrasings, as they were searched for. */
  queries: readonly string[];
  language: string;
}

const MAX_TERMS = 64;

/**
 * The question's terms as each of `languages` would index them, so that names and numbers match across
 * languages. A term that only the other phrasings have counts for more as more of them have it.
 */
export function buildQuery({ question, queries, language }: Wording, languages: Iterable<string>): Query {
  const [asked = "", ...phrasings] = [question, ...queries].map((text) => withoutStopWords(text, language));
  return new Map(
    [...new Set(languages)].flatMap((target) => {
      const weights = new Map(indexTerms(asked, target).map((term) => [term, 1]));
      const others = countTerms(phrasings.flatMap((text) => [...new Set(indexTerms(text, target))]));
      for (const [term, count] of others) {
        if (!weights.has(term)) weights.set(term, (1 + count) / (1 + phrasings.length));
      }
      return [...weights].slice(0, MAX_TERMS);
    }),
  );
}

/** The German "war" must not find wars in English passages. Capitals may be an acronym, such as "WHO". */
function withoutStopWords(text: string, language: string): string {
  return wordsOf(text)
    .filter((word) => /^\p{Lu}{2,}$/u.test(word) || !isStopWord(fold(word), language))
    .join(" ");
}

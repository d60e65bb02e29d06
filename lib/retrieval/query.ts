import { synonymsOf, weightOfWord } from "../text/question-words.js";
import { termsOf } from "../text/terms.js";
import { wordsOf } from "../text/words.js";
import { countTerms } from "./bm25.js";
import { rootsOf, tagged } from "./index-terms.js";

/** The weight of each term, from 0 to 1. */
export type Query = ReadonlyMap<string, number>;

export interface Wording {
  question: string;
  /** Other phrasings, as they were searched for. */
  queries: readonly string[];
  language: string;
}

const MOST_WORDS = 48;
const ROOT_WEIGHT = 0.4;
const SYNONYM_WEIGHT = 0.25;
/** In another language only names and numbers match, and the reader may not know it. */
const FOREIGN_WEIGHT = 0.7;

/** The question's terms as each of `languages` would index them, so that names match across languages. */
export function buildQuery(wording: Wording, languages: Iterable<string>): Query {
  const query = new Map<string, number>();
  const words = weighWords(wording);
  for (const language of new Set(languages)) {
    const share = language === wording.language ? 1 : FOREIGN_WEIGHT;
    for (const [word, weight] of words) {
      for (const [term, likeness] of expand(word, language)) {
        const key = tagged(term, language);
        query.set(key, Math.max(query.get(key) ?? 0, share * weight * likeness));
      }
    }
  }
  return query;
}

/** A word that only the other phrasings have counts for more as more of them have it. */
function weighWords({ question, queries, language }: Wording): [string, number][] {
  const asked = contentWords(question, language);
  const others = countTerms(queries.flatMap((text) => contentWords(text, language)));
  const shares = new Map(asked.slice(0, MOST_WORDS).map((word) => [word, 1]));
  for (const [word, count] of [...others].slice(0, MOST_WORDS)) {
    if (!shares.has(word)) shares.set(word, (1 + count) / (1 + queries.length));
  }
  return [...shares].map(([word, share]) => [word, share * weightOfWord(word)]);
}

/** The German "war" must not find wars in English passages. */
function contentWords(text: string, language: string): string[] {
  return [...new Set(wordsOf(text))].filter((word) => termsOf(word, language).length > 0);
}

function expand(word: string, language: string): [string, number][] {
  const terms = termsOf(word, language).slice(0, MOST_WORDS);
  const weighted = (some: readonly string[], weight: number): [string, number][] =>
    some.map((term) => [term, weight]);
  const synonyms = terms.flatMap((term) => synonymsOf(term, language));
  return [
    ...weighted(terms, 1),
    ...weighted(rootsOf(terms), ROOT_WEIGHT),
    ...weighted(synonyms, SYNONYM_WEIGHT),
  ];
}

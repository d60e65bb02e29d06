import { termsOf } from "../text/terms.js";

const ROOT_LETTERS = 5;

/** What a text is indexed under: each of its terms, and the root of each long one. */
export function indexTerms(text: string, language: string): string[] {
  const terms = termsOf(text, language);
  return [...terms, ...rootsOf(terms)].map((term) => tagged(term, language));
}

/** A term's first letters match what a stemmer misses: compounds, derived words and slips at the end. */
export function rootsOf(terms: readonly string[]): string[] {
  return terms
    .filter((term) => term.length >= ROOT_LETTERS && !/[\d\ud800-\udfff]/.test(term))
    .map((term) => `${term.slice(0, ROOT_LETTERS)}*`);
}

/** A term carries its language, so that the German "Gift" never matches the English "gift". */
export function tagged(term: string, language: string): string {
  return `${language}:${term}`;
}

/** The words that say what a passage is about without being in it: its title and heading. */
export function labelOf({ title, heading = "" }: { title: string; heading?: string }): string {
  return `${title.replace(/\.(?:pdf|docx|md|markdown|txt|html?|csv|tsv)$/i, "")}\n${heading}`;
}

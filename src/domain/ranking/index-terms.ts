import { termsOf } from "../text/terms.js";

/** A term carries its language, so that the German "Gift" never matches the English "gift". */
export function indexTerms(text: string, language: string): string[] {
  return termsOf(text, language).map((term) => `${language}:${term}`);
}

/** The words that say what a passage is about without being in it: its title and heading. */
export function labelOf({ title, heading = "" }: { title: string; heading?: string }): string {
  return `${title.replace(/\.(?:pdf|docx|md|markdown|txt|html?|csv|tsv)$/i, "")}\n${heading}`;
}

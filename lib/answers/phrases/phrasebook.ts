import { TRANSLATIONS } from "./translations.js";

/** What Soundcheck itself says, as opposed to what a model or a source says. */
export interface Phrases {
  nothingFound: string;
  searchFailed: string;
  nothingMore: string;
  earlierStands: string;
  revisionFailed: string;
  quotesAnswer: string;
  quotesFallShort: string;
  correction(quote: string): string;
  unsupported(claim: string): string;
  gapClosed(gap: string): string;
  isNew(finding: string): string;
  hasChanged(before: string, after: string): string;
  noLongerHolds(before: string, after: string): string;
  validated(score: number): string;
  notValidated(score: number): string;
}

const ENGLISH: Phrases = {
  nothingFound: "Nothing found: no source that I searched answers this question.",
  searchFailed: "The web search failed, and the other sources do not answer this question.",
  nothingMore: "I looked again, and found nothing more.",
  earlierStands: "That is no better, so the earlier answer stands.",
  revisionFailed: "The revision could not be finished and checked, so the earlier answer stands.",
  quotesAnswer: "I found those words in the source, and they answer the question.",
  quotesFallShort: "What was found does not answer the question.",
  correction: (quote) => `That needs a correction. The source says: ${quote}`,
  unsupported: (claim) => `I found no support for this: ${claim}`,
  gapClosed: (gap) => `That covers what I was missing: ${gap}`,
  isNew: (finding) => `This is new: ${finding}`,
  hasChanged: (before, after) => `This has changed: ${after} Before: ${before}`,
  noLongerHolds: (before, after) => `This no longer holds: ${before} Now: ${after}`,
  validated: (score) => `Validated, with a score of ${score}.`,
  notValidated: (score) => `It scores ${score}, so it is not validated.`,
};

/** The phrases in a language, or in English where there are none. */
export function phrasebook(language: string): Phrases & { language: string } {
  const phrases = TRANSLATIONS.get(language);
  return phrases ? { ...phrases, language } : { ...ENGLISH, language: "en" };
}

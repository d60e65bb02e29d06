// A huge file takes long, so both jobs pause often: other conversations' steps share this thread.
import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { Section } from "../../lib/contract/document.js";
import { type PassageDraft, splitIntoPassages } from "../../lib/documents/passages.js";
import { countTerms } from "../../lib/retrieval/bm25.js";
import { analysePassage, gistOf, proseOf } from "../../lib/retrieval/index-terms.js";
import type { DocumentToIndex, Index } from "../../lib/store/passages.js";
import { detectLanguage } from "../../lib/text/language.js";

/** Up to 200,000 characters, ending at a paragraph or else a line where there is one. */
const STRETCH = /[\s\S]{1,200000}$|[\s\S]{100000,200000}\n\n|[\s\S]{100000,200000}\n|[\s\S]{1,200000}/gu;
const PASSAGES_BETWEEN_PAUSES = 25;
const LANGUAGE_SAMPLES = 10;

export async function splitSections(sections: readonly Section[]): Promise<PassageDraft[]> {
  const passages: PassageDraft[] = [];
  for (const section of sections) {
    for (const [text] of section.text.matchAll(STRETCH)) {
      passages.push(...splitIntoPassages([{ ...section, text }]));
      await yieldToOthers();
    }
  }
  return passages;
}

export async function buildIndex({ title, passages }: DocumentToIndex): Promise<Index> {
  const index: Index = { languages: [], terms: 0, postings: new Map() };
  const usualLanguage = detectLanguage(sampleOf(passages));
  for (const [position, { text, heading }] of passages.entries()) {
    if (position % PASSAGES_BETWEEN_PAUSES === 0) await yieldToOthers();
    const language = detectLanguage(proseOf(text), usualLanguage);
    const { terms, length } = analysePassage({ title, heading, text }, language);
    index.languages.push(language);
    index.terms += length;
    for (const [term, count] of countTerms(terms)) {
      const list = index.postings.get(term) ?? [];
      list.push({ position, count, length });
      index.postings.set(term, list);
    }
  }
  return index;
}

/** A little text from all through the document, since its first page may be a cover or an abstract. */
function sampleOf(passages: readonly PassageDraft[]): string {
  const step = Math.ceil(passages.length / LANGUAGE_SAMPLES);
  return passages
    .flatMap(({ text }, position) =>
      position % step === 0 ? [(proseOf(text) || gistOf(text)).slice(0, 100)] : [],
    )
    .join(" ");
}

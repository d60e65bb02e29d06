import { synonymsOf } from "../../text/question-words.js";
import { termsOf } from "../../text/terms.js";
import { fold, isUnspaced } from "../../text/words.js";

/** A text, prepared to be searched for a question's words. */
export interface Searchable {
  folded: string;
  terms: readonly string[];
  language: string;
}

const NEARLY = 0.8;
/** Shorter stems are alike by chance. */
const SHORTEST_ROOT = 5;

export function searchable(text: string, language: string): Searchable {
  return { folded: fold(text), terms: termsOf(text, language), language };
}

/** 1 if a text has the word in some form, a little less for a synonym, compound or misspelling, else 0. */
export function mention(word: string, { folded, terms, language }: Searchable): number {
  if (isUnspaced(word)) return folded.includes(fold(word)) ? 1 : 0;
  const [term] = termsOf(word, language);
  if (term === undefined) return 0;
  if (terms.includes(term)) return 1;
  const synonyms = synonymsOf(term, language);
  return terms.some((other) => synonyms.includes(other) || spelledAlike(term, other)) ? NEARLY : 0;
}

function spelledAlike(a: string, b: string): boolean {
  const [shorter, longer] = a.length <= b.length ? [a, b] : [b, a];
  if (shorter.length < SHORTEST_ROOT || /\d/.test(longer)) return false;
  if (longer.startsWith(shorter) || longer.endsWith(shorter)) return true;
  const head = commonStart([...shorter], [...longer]);
  const tail = commonStart([...shorter].reverse(), [...longer].reverse());
  const oneSlipApart = shorter.length > SHORTEST_ROOT && head + tail >= longer.length - 1;
  return oneSlipApart || head > SHORTEST_ROOT + 1;
}

function commonStart(a: readonly string[], b: readonly string[]): number {
  const differs = a.findIndex((letter, index) => letter !== b[index]);
  return differs < 0 ? a.length : differs;
}

import { fold } from "./words.js";

const LIGHT_WORDS = new Set(
  `name named names call called known term word kind kinds type types sort example examples way ways thing things
   one another go goes went come came get gets got make makes take takes took give gave put happen happens
   happened occur occurred use used uses explain describe list say says said mention mentioned know find
   refer referring according document file report text article actually really exactly currently usually
   typically now located considered besides namen heisst genannt art nombre llama llamaba tipo nom appelle`.split(
    /\s+/,
  ),
);

/** How much a word of a question counts. Those that only frame it are seldom repeated by an answer. */
export function weightOfWord(word: string): number {
  return LIGHT_WORDS.has(fold(word)) ? LIGHT : 1;
}

export const LIGHT = 0.3;

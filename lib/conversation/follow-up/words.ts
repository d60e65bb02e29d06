import { isDictionaryWord } from "../../text/dictionary.js";
import { isStopWord } from "../../text/stop-words.js";
import { fold, wordSet } from "../../text/words.js";

/** A word of a question. */
export interface Word {
  text: string;
  /** In lower case, without "'s". */
  plain: string;
  start: number;
  end: number;
  isContent: boolean;
  /** By its capital, or in English because no dictionary has it. */
  isName: boolean;
  /** Whether a comma or the like comes before it. */
  afterPause: boolean;
}

const WORD =
  /[\p{L}\p{M}\p{N}]+(?:(?:[.&]|-(?=[\p{Lu}\d])|['’](?!s\b))[\p{L}\p{N}]+){0,5}(?:\+\+|#)?(?:['’]s\b)?/gu;
/** Words of asking, which name no subject. */
const ASKING =
  wordSet(`can could will would shall should may might must explain describe give show list name compare
  summarize summarise define know like want need work works mean means happen happens happened get got make made use
  used anything something one ok okay thanks hi hello really exactly ever still now today`);

export function wordsIn(text: string, language: string): Word[] {
  let previousEnd = 0;
  return Array.from(text.matchAll(WORD), ({ 0: word, index: start }, position) => {
    const plain = fold(word).replace(/'s$/, "");
    const gap = text.slice(previousEnd, start);
    previousEnd = start + word.length;
    const isAcronym = /^\p{Lu}{2,5}$/u.test(word) && text !== text.toUpperCase();
    const isContent = isAcronym || !(isStopWord(plain, language) || (language === "en" && ASKING.has(plain)));
    const hasCapital = /\p{Lu}/u.test(position === 0 || /[.?!]/.test(gap) ? word.slice(1) : word);
    const isUnknown = language === "en" && /^\p{L}/u.test(word) && !isDictionaryWord(plain);
    const isName = isContent && (hasCapital || isUnknown);
    return {
      text: word,
      plain,
      start,
      end: previousEnd,
      isContent,
      isName,
      afterPause: /[,;:.?!(]/.test(gap),
    };
  });
}

export function contentOf(words: readonly Word[]): Word[] {
  return words.filter(({ isContent }) => isContent);
}

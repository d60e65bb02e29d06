import { stem } from "./stems.js";
import { isStopWord, UNSPACED_STOP_WORDS } from "./stop-words.js";
import { fold, isUnspaced, wordsOf } from "./words.js";

const ELISION = /^(?:[cdjlmnst]|qu|dell|nell|all|dall|sull|un|cos)['’]/i;
const ELIDING = new Set(["fr", "it", "ca"]);
/** Names that are stop words in lower case. */
const NOT_AS_IT_LOOKS = new Set(["US", "WHO", "IT", "May"]);
const KNOWN_WORDS = 50_000;

const wordSegmenter = new Intl.Segmenter("zh", { granularity: "word" });

/** Stemming is most of the cost of indexing, and words repeat. By language, then by word. */
const knownTerms = new Map<string, Map<string, readonly string[]>>();

/** What a text is matched by, in order and with repeats: stems of its content words, or pairs of characters. */
export function termsOf(text: string, language: string): string[] {
  const known = knownIn(language);
  const terms: string[] = [];
  for (const word of wordsOf(text)) {
    let found = known.get(word);
    if (!found) {
      found = termsOfWord(word.normalize("NFKC"), language);
      if (!isUnspaced(word)) known.set(word, found);
    }
    for (const term of found) terms.push(term);
  }
  return terms;
}

/** The content words of a text, as they were typed. */
export function keywords(text: string, language: string): string[] {
  return wordsOf(text).flatMap((word) => {
    if (isUnspaced(word)) return word.split(UNSPACED_STOP_WORDS).flatMap(dictionaryWords);
    return isContentWord(word, language) ? [withoutClitics(word, language)] : [];
  });
}

/** Those that begin with a capital or a digit. */
export function namesAmong(words: readonly string[]): string[] {
  return words.filter((word) => /^[\p{Lu}\p{N}]/u.test(word));
}

function knownIn(language: string): Map<string, readonly string[]> {
  const known = knownTerms.get(language);
  if (known && known.size < KNOWN_WORDS) return known;
  const fresh = new Map<string, readonly string[]>();
  knownTerms.set(language, fresh);
  return fresh;
}

function termsOfWord(word: string, language: string): string[] {
  if (isUnspaced(word)) return word.split(UNSPACED_STOP_WORDS).flatMap(bigrams);
  return isContentWord(word, language) ? analyse(fold(withoutClitics(word, language)), language) : [];
}

function analyse(word: string, language: string): string[] {
  if (/\d/.test(word)) return [word.replace(/[.,](?=\d{3}(?!\d))/g, "").replace(",", ".")];
  // Korean joins its particles to the word, so whole words seldom match.
  if (/^\p{sc=Hangul}/u.test(word)) return bigrams(word);
  return [stem(word, language)];
}

function isContentWord(word: string, language: string): boolean {
  if (NOT_AS_IT_LOOKS.has(word)) return true;
  return !isStopWord(fold(word), language) && !isStopWord(fold(withoutClitics(word, language)), language);
}

function withoutClitics(word: string, language: string): string {
  return ELIDING.has(language) ? word.replace(ELISION, "") : word.replace(/['’]s$/i, "");
}

function bigrams(run: string): string[] {
  const characters = [...run];
  if (characters.length < 2) return characters;
  return characters.slice(1).map((character, index) => characters[index] + character);
}

function dictionaryWords(run: string): string[] {
  const words = Array.from(wordSegmenter.segment(run), ({ segment }) => segment);
  return words.filter((word) => !/^\p{sc=Hiragana}{1,2}$/u.test(word));
}

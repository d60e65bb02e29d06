import { eld } from "eld/extrasmall";
import { isStopWord, languagesOfStopWord } from "./stop-words.js";
import { fold, isUnspaced, wordsOf } from "./words.js";

const SAMPLE_CHARACTERS = 500;
const ENOUGH_WORDS = 20;
const CONTENDERS = 5;
/** Added to a language's score, which is from 0 to 1, if every word is one of its function words. */
const FUNCTION_WORD_WEIGHT = 0.4;
/** The lead that another language needs over the fallback on one word. It shrinks as words add up. */
const LEAD_ON_ONE_WORD = 0.3;

/** The ISO 639-1 code of a text's language, or `fallback` where the text gives too little to tell. */
export function detectLanguage(text: string, fallback = "en"): string {
  const words = wordsOf(text.slice(0, SAMPLE_CHARACTERS)).filter((word) => /^\p{L}/u.test(word));
  const telling = withoutNames(words, fallback);
  const unspaced = telling.filter(isUnspaced).join("");
  if (unspaced.length > 2 * telling.filter((word) => !isUnspaced(word)).length) {
    if (/[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(unspaced)) return "ja";
    if (/\p{sc=Han}/u.test(unspaced)) return fallback === "ja" ? "ja" : "zh";
  }

  const spaced = telling.filter((word) => !/^\p{sc=Han}/u.test(word));
  const sample = spaced.join(" ");
  if (spaced.length < 2 && /^[ -~]*$/.test(sample)) return fallback;
  const folded = spaced.map(fold);
  const evident = folded.length >= ENOUGH_WORDS && byFunctionWords(folded);
  if (evident) return evident;
  const likeliest = Object.entries(eld.detect(sample).getScores()).filter(
    ([language], place) => place < CONTENDERS || language === fallback,
  );
  const scores = likeliest.map(([language, score]) => {
    const share = folded.filter((word) => isStopWord(word, language)).length / folded.length;
    const lead = language === fallback ? LEAD_ON_ONE_WORD / folded.length : 0;
    return { language, score: score + FUNCTION_WORD_WEIGHT * share + lead };
  });
  return scores.toSorted((a, b) => b.score - a.score)[0]?.language ?? fallback;
}

/** The quick way, for running text: a quarter of it is function words of one language, and of no other. */
function byFunctionWords(words: readonly string[]): string | undefined {
  const counts = new Map<string, number>();
  for (const word of words) {
    for (const language of languagesOfStopWord(word)) counts.set(language, (counts.get(language) ?? 0) + 1);
  }
  const [[language, most] = ["", 0], [, next] = ["", 0]] = [...counts].sort((a, b) => b[1] - a[1]);
  return most >= words.length / 4 && most >= 2 * next ? language : undefined;
}

/** Names mislead: "Where is Rio de Janeiro?" is English. */
function withoutNames(words: readonly string[], fallback: string): string[] {
  if (words.every((word) => word === word.toUpperCase())) return [...words];
  return words.filter((word, index) => {
    if (word === word.toLowerCase() || !/^\p{sc=Latin}/u.test(word)) return true;
    if (isStopWord(fold(word), fallback) || /[äöüß]/.test(word)) return true;

    return index === 0 && !/\p{Lu}/u.test(word.slice(1));
  });
}

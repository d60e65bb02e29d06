import { detectLanguage } from "../../text/language.js";
import { wordsOf } from "../../text/words.js";
import { isDictionaryWord } from "./dictionary.js";

const SAMPLE_CHARACTERS = 1_000;
const MOSTLY = 2 / 3;

/**
 * Few rules apply across languages, so a short English claim must not pass for a translation.
 * A dictionary is surer of that than letter statistics are.
 */
export function languageOf(text: string, fallback = "en"): string {
  const words = wordsOf(text.slice(0, SAMPLE_CHARACTERS)).filter((word) => /^\p{L}/u.test(word));
  const detected = detectLanguage(text, fallback);
  if (detected === fallback || words.length === 0) return detected;
  return words.filter(isDictionaryWord).length >= words.length * MOSTLY ? "en" : detected;
}

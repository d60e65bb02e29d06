import { spokenEnglish } from "./spoken/english.js";
import { spokenInLocale } from "./spoken/locale.js";
import { baseLanguage } from "./voices.js";

/**
 * The text as a person would say it. English has its numbers, money, dates, units and abbreviations spelled out.
 * Other languages get words for units and currencies and keep their digits, which eSpeak reads by their own rules.
 * A vendor `keepsNumbers` that are plain, and dates: it reads them well, and charges by the character.
 */
export function speakable(text: string, language: string, { keepsNumbers = false } = {}): string {
  const base = baseLanguage(language);
  const tidy = text
    .replace(/\s+/g, (space) => (space.includes("\n") ? "\n" : " "))
    .replace(/(?: ?\|)+/g, ",");
  const spoken = base === "en" ? spokenEnglish(tidy, keepsNumbers) : spokenInLocale(tidy, base);
  return spoken.replace(/ {2,}/g, " ").trim();
}

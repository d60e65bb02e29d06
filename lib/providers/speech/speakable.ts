import { spokenEnglish } from "./spoken/english.js";
import { spokenInLocale } from "./spoken/locale.js";
import { baseLanguage } from "./voices.js";

/**
 * The text as a person would say it. English has its numbers, money, dates, units and abbreviations spelled out.
 * Other languages get words for units and currencies and keep their digits, which eSpeak reads by their own rules.
 */
export function speakable(text: string, language: string): string {
  const base = baseLanguage(language);
  const tidy = text.replace(/\s+/g, (space) => (space.includes("\n") ? "\n" : " "));
  const spoken = base === "en" ? spokenEnglish(tidy) : spokenInLocale(tidy, base);
  return spoken.replace(/ {2,}/g, " ").trim();
}

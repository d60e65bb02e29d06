import type { Voices } from "./speech.js";

/** Fills in the voices that were not chosen, and never with the one that the other speaker has. */
export function completeVoices(chosen: Partial<Voices>, defaults: Voices): Voices {
  const researcher =
    chosen.researcher ??
    (chosen.validator === defaults.researcher ? defaults.validator : defaults.researcher);
  const validator =
    chosen.validator ?? (researcher === defaults.validator ? defaults.researcher : defaults.validator);
  return { researcher, validator };
}

/** `pt` for `pt-BR`. A tag that is missing or undetermined counts as English. */
export function baseLanguage(tag: string): string {
  const base = /^[a-z]{2,3}(?![a-z])/.exec(tag.toLowerCase())?.[0];
  return base && base !== "und" ? base : "en";
}

const languageNames = new Intl.DisplayNames("en", { type: "language" });

export function noVoiceWarning(provider: string, language: string): string {
  const name = languageNames.of(language);
  return `${provider} has no voice for ${name}, so the speech may be hard to follow. Another TTS_PROVIDER may have one.`;
}

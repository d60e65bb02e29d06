import type { Voices } from "./speech.js";

/** What serves when TTS_MODEL, RESEARCHER_VOICE and VALIDATOR_VOICE are unset. Vendors retire these often. */
export const SPEECH_DEFAULTS = {
  google: { model: "Chirp3-HD", voices: { researcher: "Kore", validator: "Charon" } },
  // No voice is open to every ElevenLabs account, so two are taken from the account's own list.
  elevenlabs: { model: "eleven_flash_v2_5" },
  groq: { model: "canopylabs/orpheus-v1-english", voices: { researcher: "hannah", validator: "daniel" } },
  // Most speech servers map OpenAI's voices to their own. One that lacks the model is asked which it has.
  openaiCompatible: { model: "kokoro", voices: { researcher: "nova", validator: "onyx" } },
  espeak: { voices: { researcher: "f3", validator: "m3" } },
} satisfies Record<string, { model?: string; voices?: Voices }>;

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

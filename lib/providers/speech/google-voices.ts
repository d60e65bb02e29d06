import type { Speaker } from "../../contract/turn.js";
import type { Voices } from "./speech.js";
import { completeVoices, noVoiceWarning, SPEECH_DEFAULTS } from "./voices.js";

/** One locale for each language that has Chirp 3 HD voices. */
const LOCALES =
  `ar-XA bg-BG bn-IN cmn-CN cs-CZ da-DK de-DE el-GR en-US es-ES et-EE fi-FI fr-FR gu-IN he-IL hi-IN
  hr-HR hu-HU id-ID it-IT ja-JP kn-IN ko-KR lt-LT lv-LV ml-IN mr-IN nb-NO nl-NL pa-IN pl-PL pt-BR ro-RO ru-RU sk-SK
  sl-SI sr-RS sv-SE sw-KE ta-IN te-IN th-TH tr-TR uk-UA ur-IN vi-VN yue-HK`.split(/\s+/);

const GOOGLE_NAMES = new Map([
  ["zh", "cmn"],
  ["no", "nb"],
]);

const FULL_NAME = /^([a-z]{2,3})-[A-Z]{2}(?=-)/;

export interface GoogleVoice {
  voice: { languageCode: string; name: string };
  warning?: string | undefined;
}

/**
 * A short name (`Kore`) is that voice of the model, in whatever language is spoken.
 * A full name (`en-GB-Neural2-A`) serves its own language, and the default voice serves the others.
 */
export function googleVoice(model: string, voices: Voices, speaker: Speaker, language: string): GoogleVoice {
  const wanted = GOOGLE_NAMES.get(language) ?? language;
  const locale = LOCALES.find((candidate) => candidate.startsWith(`${wanted}-`));
  const warning = locale ? undefined : noVoiceWarning("Google", language);
  const name = voices[speaker];
  const [ownLocale, ownLanguage] = FULL_NAME.exec(name) ?? [];
  if (!ownLocale) return { voice: voiceOf(locale ?? "en-US", model, name), warning };
  if (ownLanguage === wanted) return { voice: { languageCode: ownLocale, name } };
  if (!locale) return { voice: { languageCode: ownLocale, name }, warning };
  const { google } = SPEECH_DEFAULTS;
  const fallback = completeVoices({ ...voices, [speaker]: undefined }, google.voices)[speaker];
  return { voice: voiceOf(locale, google.model, fallback) };
}

function voiceOf(locale: string, model: string, name: string): GoogleVoice["voice"] {
  return { languageCode: locale, name: `${locale}-${model}-${name}` };
}

import type { Speaker } from "../../contract/turn.js";
import type { Voices } from "./speech.js";
import { noVoiceWarning, SPEECH_DEFAULTS } from "./voices.js";

/** What the installed eSpeak NG has. */
export interface Catalogue {
  /** The voice file for a name such as `de` or `en-gb`. eSpeak ignores a variant after some names, never after a file. */
  languages: ReadonlyMap<string, string>;
  /** Timbres that go with any language, such as `f3`. */
  variants: ReadonlySet<string>;
}

/** Where eSpeak's name for a language is not its code, or its first voice is not its best. */
const ESPEAK_NAMES = new Map([
  ["en", ["en-us"]],
  ["fr", ["fr-fr"]],
  ["no", ["nb"]],
  ["nn", ["nb"]],
  ["zh", ["cmn-latn-pinyin", "cmn"]],
]);

const KANA_ONLY =
  "eSpeak NG reads Japanese kana but not kanji. Another TTS_PROVIDER may have a Japanese voice.";

/** From the tables that `--voices` and `--voices=variant` print. */
export function readCatalogue(languages: string, variants: string): Catalogue {
  const rows = languages
    .split("\n")
    .slice(1)
    .map((row) => row.trim().split(/ +/));
  return {
    languages: new Map(
      rows.flatMap(([, name, , , file]) => (name && file ? [[name.toLowerCase(), file]] : [])),
    ),
    variants: new Set(variants.match(/(?<=!v\/)\S+/g)),
  };
}

/**
 * A chosen voice is an accent, a variant or both (`en-gb+f4`). An accent serves only its own language.
 * Names that eSpeak lacks are passed over, since the same settings also name Piper's voices.
 */
export function espeakVoice(
  { languages, variants }: Catalogue,
  chosen: Partial<Voices>,
  speaker: Speaker,
  language: string,
): { name: string; warning: string | undefined } {
  const parts = chosen[speaker]?.split("+") ?? [];
  const accents = parts.map((part) => part.toLowerCase()).filter((part) => part.split("-")[0] === language);
  const names = [...accents, ...(ESPEAK_NAMES.get(language) ?? []), language];
  const file = names.map((name) => languages.get(name)).find(Boolean);
  const variant = parts.find((part) => variants.has(part)) ?? SPEECH_DEFAULTS.espeak.voices[speaker];
  if (!file) return { name: `en+${variant}`, warning: noVoiceWarning("eSpeak NG", language) };
  return { name: `${file}+${variant}`, warning: language === "ja" ? KANA_ONLY : undefined };
}

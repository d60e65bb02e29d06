import type { Speaker } from "../../domain/turn.js";
import { SPEECH_DEFAULTS } from "./defaults.js";
import type { Voices } from "./speech.js";
import { noVoiceWarning } from "./voices.js";

/** What the installed eSpeak NG has. */
export interface Catalogue {
  /** Such as `de` and `en-gb`. */
  languages: ReadonlySet<string>;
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
  return {
    languages: new Set(languages.match(/(?<=^ *\d+ +)\S+/gm)?.map((name) => name.toLowerCase())),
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
  const accent = [...accents, ...(ESPEAK_NAMES.get(language) ?? []), language].find((name) =>
    languages.has(name),
  );
  const variant = parts.find((part) => variants.has(part)) ?? SPEECH_DEFAULTS.espeak.voices[speaker];
  if (!accent) return { name: `en-us+${variant}`, warning: noVoiceWarning("eSpeak NG", language) };
  return { name: `${accent}+${variant}`, warning: language === "ja" ? KANA_ONLY : undefined };
}

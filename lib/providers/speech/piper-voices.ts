import type { Layout } from "../local-models/files/finder.js";
import type { Voices } from "./speech.js";

/** A woman's voice and a man's, both made from recordings in the public domain. */
export const DEFAULT_PIPER_VOICES: Voices = {
  researcher: "en_US-ljspeech-medium",
  validator: "en_US-norman-medium",
};

const VOICE_NAME = /^(([a-z]{2,3})_[A-Z]{2})-([\p{L}\p{N}_]+)-(x_low|low|medium|high)$/u;

export interface PiperVoiceName {
  name: string;
  language: string;
  layout: Layout<"config" | "weights">;
}

/** Null unless the name has Piper's form, such as `de_DE-thorsten-medium`. */
export function parsePiperVoice(name: string): PiperVoiceName | null {
  const [, locale, language, person, quality] = VOICE_NAME.exec(name) ?? [];
  if (!language) return null;
  const weights = `${language}/${locale}/${person}/${quality}/${name}.onnx`;
  return { name, language, layout: { config: [`${weights}.json`], weights: [weights] } };
}

import type { Mp3 } from "../../audio/frames.js";
import type { Pcm } from "../../audio/pcm.js";
import type { ProviderInfo } from "../../contract/status.js";
import type { Speaker } from "../../contract/turn.js";

export type Voices = Record<Speaker, string>;

export interface SpeechRequest {
  /** Of any length: an adapter splits it to fit its vendor. */
  text: string;
  /** What this speaker said just before, for a vendor that carries its tone on. */
  before?: string | undefined;
  speaker: Speaker;
  /** Such as `en`. */
  language: string;
  signal: AbortSignal;
}

export interface Utterance {
  sound: Pcm | Mp3;
  /** Such as that no voice fits the language. */
  warning?: string;
  /** How many were sent to a vendor. */
  characters?: number;
}

export interface Speech {
  readonly info: ProviderInfo;
  /** How many requests it takes at once, if it has a limit of its own. */
  readonly concurrency?: number;
  speak(request: SpeechRequest): Promise<Utterance>;
}

/**
 * Text that no engine takes for an instruction. Square brackets are phonemes to eSpeak and stage directions
 * to Groq and ElevenLabs, tags are SSML, and control characters are eSpeak's commands.
 */
export function withoutMarkup(text: string): string {
  return text
    .replace(/[^\P{Cc}\n]|\p{Cs}/gu, " ")
    .replaceAll("[", "(")
    .replaceAll("]", ")")
    .replace(/<+(?=[\p{L}/!?<])/gu, " ");
}

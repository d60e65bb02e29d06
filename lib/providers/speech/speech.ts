import type { Pcm } from "../../audio/pcm.js";
import type { ProviderInfo } from "../../contract/status.js";
import type { Speaker } from "../../contract/turn.js";

export type Voices = Record<Speaker, string>;

export interface SpeechRequest {
  /** Of any length: an adapter splits it to fit its vendor. */
  text: string;
  speaker: Speaker;
  /** Such as `en`. */
  language: string;
  signal: AbortSignal;
}

export interface Utterance {
  sound: Pcm;
  /** Such as that no voice fits the language. */
  warning?: string;
}

export interface Speech {
  readonly info: ProviderInfo;
  /** How many requests it takes at once, if it has a limit of its own. */
  readonly concurrency?: number;
  speak(request: SpeechRequest): Promise<Utterance>;
}

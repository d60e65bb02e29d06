import type { ProviderInfo } from "../../contract/status.js";

export interface Recording {
  /** A whole audio file. Its format is told from its content. */
  bytes: Uint8Array;
  signal: AbortSignal;
}

export interface Transcriber {
  readonly info: ProviderInfo;
  /** What was said; empty when nothing was. */
  transcribe(recording: Recording): Promise<string>;
}

import type { MemoryLimits } from "../domain/memory.js";
import type { Usage } from "../domain/turn.js";
import type { Embedder } from "../providers/embedding/embedder.js";
import type { Judges } from "../providers/judging/judges.js";
import type { Model } from "../providers/model/model.js";
import type { Reader } from "../providers/reading/reader.js";
import type { Search } from "../providers/search/search.js";
import type { Speech } from "../providers/speech/speech.js";
import type { Transcriber } from "../providers/transcription/transcriber.js";
import type { Database } from "../store/database.js";
import type { Wakeups } from "../store/wakeups.js";

/** Null is a provider set to `none`, or one that is not installed. */
export interface Providers {
  model: Model | null;
  search: Search | null;
  speech: Speech | null;
  embedder: Embedder | null;
  transcriber: Transcriber | null;
  judges: Judges;
  reader: Reader;
}

export interface Policy {
  threshold: number;
  maxRounds: number;
  callsPerTurn: number;
  memory: MemoryLimits;
}

export interface Meter {
  turnEnded(status: string, seconds: number, score: number | null): void;
  firstAudio(seconds: number): void;
  used(usage: Partial<Usage>): void;
  vendorFailed(provider: string, kind: string): void;
}

export interface Dependencies extends Providers {
  database: Database;
  wakeups: Wakeups;
  policy: Policy;
  meter: Meter;
  /** Queues a watch's question, once for each `firing`. */
  fireWatch(key: string, watchId: string, firing: string): Promise<void>;
}

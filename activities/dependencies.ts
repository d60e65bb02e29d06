import type { Dispatcher } from "undici";
import type { Usage } from "../lib/contract/turn.js";
import type { MemoryLimits } from "../lib/conversation/memory.js";
import type { Fetcher } from "../lib/documents/addresses/fetch.js";
import type { Reader } from "../lib/documents/reader.js";
import type { CrossEncoders } from "../lib/providers/cross-encoders/cross-encoders.js";
import type { Embedder } from "../lib/providers/embedding/embedder.js";
import type { Model } from "../lib/providers/model/model.js";
import type { Search } from "../lib/providers/search/search.js";
import type { Speech } from "../lib/providers/speech/speech.js";
import type { Transcriber } from "../lib/providers/transcription/transcriber.js";
import type { Database } from "../lib/store/database.js";
import type { Limits } from "../lib/store/turns/accept.js";
import type { Wakeups } from "../lib/store/wakeups.js";
import type { Temporal } from "../lib/temporal/temporal.js";

/** Null is a provider set to `none`, or one that is not installed. */
export interface Providers {
  model: Model | null;
  search: Search | null;
  speech: Speech | null;
  fallbackSpeech: Speech | null;
  embedder: Embedder | null;
  transcriber: Transcriber | null;
  crossEncoders: CrossEncoders;
  reader: Reader;
  fetcher: Fetcher;
  /** Connects only to public addresses and allowed hosts. */
  guardedAgent: Dispatcher;
}

export interface Policy extends Limits {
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
  temporal: Temporal;
  policy: Policy;
  meter: Meter;
  /** Queues a watch's question, once for each `firing`. */
  fireWatch(key: string, watchId: string, firing: string): Promise<void>;
}

// What a chaos run saw from outside, as clients and vendors. Times are `performance.now()`.
import type { Turn, TurnEvent } from "../../client/index.js";
import type { Victim } from "./schedule.js";

export interface Asked {
  topic: string;
  subject: number;
  /** The turn ids that the API gave for the question's one idempotency key. */
  acceptedAs: string[];
  heard: { event: TurnEvent; at: number }[];
}

export interface VendorCall {
  /** `search`, `speech`, or the name of a model's prompt. */
  kind: string;
  /** Equal for two calls that ask for the same thing. */
  identity: string;
  subject: number;
  round: number;
  at: number;
  /** Whether the stand-in failed it on purpose. */
  sabotaged: boolean;
}

export interface Kill {
  victim: Victim;
  at: number;
  /** When a server was back, or the last request of a killed process must have arrived. */
  until: number;
}

export interface WaveRecord {
  asked: Asked[];
  calls: VendorCall[];
  kills: Kill[];
}

export interface ChaosRecord {
  waves: WaveRecord[];
  /** Each topic's turns, as read once all was over. */
  archive: Record<string, Turn[]>;
  /** How long each clip plays, by its id; null if it cannot be fetched or decoded. */
  playedMs: Record<string, number | null>;
}

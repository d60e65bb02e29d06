import type { WrittenDraft } from "../answers/written-draft.js";
import type { SearchOptions } from "../contract/requests.js";
import type { Turn } from "../contract/turn.js";
import type { EndedStatus } from "../contract/turn-status.js";
import type { Gap, Validation } from "../contract/validation.js";
import type { Memory } from "./memory.js";

/** A question that the archive has accepted and numbered. */
export interface Question {
  conversationId: string;
  turnId: string;
  number: number;
  question: string;
}

/** A conversation's queue and memory: the answer to the query `state`. */
export interface ConversationSnapshot {
  conversationId: string;
  /** The number of the last question accepted. */
  lastTurn: number;
  queue: Question[];
  memory: Memory;
}

/** The answer to the query `transcript`. */
export interface Transcript {
  /** Stands for the exchanges before those listed. */
  summary: string | null;
  exchanges: { number: number; question: string; answer: string; score: number }[];
  gaps: Gap[];
  /** Why the last few malformed signals were not asked. */
  refused: string[];
}

export interface BriefingOrder {
  topic: string;
  focus?: string;
  minutes: number;
}

/** A running turn, as each of its activities is told of it. */
export interface OpenTurn {
  /** Set if the search provider allows few requests. */
  searchesSparingly?: boolean;
  id: string;
  conversationId: string;
  number: number;
  question: string;
  askedBy: Turn["askedBy"];
  depth: Turn["depth"];
  options: SearchOptions;
  briefing?: BriefingOrder;
  /** YYYY-MM-DD. It stands for "today", so that a repeated step sends the same prompt. */
  askedOn: string;
}

/** One pass of researcher and validator. Its passages stay in the archive, under its turn and number. */
export interface CheckedRound {
  round: number;
  draft: WrittenDraft;
  validation: Validation;
}

export type Ending =
  | { status: "done"; keptRound: number; memory: Memory | null; warnings: string[] }
  | { status: "failed"; error: string }
  | { status: "cancelled" };

/** How a turn ended: the result of its workflow. */
export interface Outcome {
  status: EndedStatus;
  answer: string | null;
  score: number | null;
  validated: boolean;
  error: string | null;
  /** The conversation's memory after the turn; null if the turn left it as it was. */
  memory: Memory | null;
}

/** Carries a line from the researcher to its turn, as soon as the sentence is complete. */
export const SAY_SIGNAL = "say";

import type { Speaker } from "../contract/turn.js";
import type { Memory } from "./memory.js";

/** An accepted question, as it is signalled to its conversation. */
export interface Question {
  conversationId: string;
  turnId: string;
  number: number;
  question: string;
}

/** A conversation as the archive has it, and as its workflow carries it from run to run. */
export interface ConversationSnapshot {
  conversationId: string;
  /** The number of the last question accepted. */
  lastTurn: number;
  queue: Question[];
  memory: Memory;
}

/** One sentence to be spoken. */
export interface Line {
  round: number;
  /** Which beginning of the round's draft it belongs to; null if no restart can void it. */
  take: number | null;
  speaker: Speaker;
  /** Its place among what this speaker says in this round, from 0. */
  sentence: number;
  text: string;
  language: string;
}

/** Carries a line from the researcher to its turn, as soon as the sentence is complete. */
export const SAY_SIGNAL = "say";

/** The same words, whether a step gives up by itself or Temporal times it out. */
export const STEP_TOO_LONG = "A step took too long and was given up. Ask again.";

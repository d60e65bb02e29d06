import type { ValidationNote } from "./conversation.js";
import type { Gap } from "./validation.js";

/** One answered question, as the conversation remembers it. */
export interface Exchange {
  turn: number;
  question: string;
  /** The question as it would be asked with no conversation before it. */
  standalone: string;
  answer: string;
  score: number;
  validated: boolean;
  /** Claims that the evidence supported. */
  findings: string[];
  /** Whether the answer drew on the user's documents. */
  private: boolean;
}

/** A claim that proved wrong, kept so that it does not come back as fact. */
export interface Correction {
  turn: number;
  wrong: string;
  quote: string;
}

/** All that a conversation carries from one turn to the next. */
export interface Memory {
  summary: string | null;
  exchanges: Exchange[];
  validations: ValidationNote[];
  gaps: Gap[];
  corrections: Correction[];
}

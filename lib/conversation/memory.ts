import type { ValidationNote } from "../contract/conversation.js";
import type { Claim, Gap, Validation } from "../contract/validation.js";
import { estimateTokens } from "../text/tokens.js";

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
  /** Passages that left the documents up to this time have been forgotten. */
  forgottenUpTo?: string;
}

export const EMPTY_MEMORY: Memory = {
  summary: null,
  exchanges: [],
  validations: [],
  gaps: [],
  corrections: [],
};

const KEPT_VALIDATIONS = 2;
const KEPT_GAPS = 12;
const KEPT_CORRECTIONS = 20;
const KEPT_FINDINGS = 8;

export interface AnsweredTurn extends Pick<Exchange, "turn" | "question" | "standalone" | "answer"> {
  validation: Validation;
  /** The claims of every round: one that was wrong in a discarded draft was still heard. */
  allClaims: readonly Claim[];
}

export function remember(memory: Memory, { validation, allClaims, ...asked }: AnsweredTurn): Memory {
  const { turn, question } = asked;
  const { score, validated, assessment, gaps, closedGaps } = validation;
  const findings = validation.claims.filter(({ verdict }) => verdict === "supported").map(({ text }) => text);
  const note = { turn, question, score, validated, assessment, gaps };
  const settled = new Set([...gaps, ...closedGaps].map(({ id }) => id));
  const corrections = allClaims.flatMap(({ verdict, text, quote }) =>
    verdict === "contradicted" && quote ? [{ turn, wrong: text, quote }] : [],
  );
  return {
    ...memory,
    exchanges: [
      ...memory.exchanges,
      { ...asked, score, validated, findings: findings.slice(0, KEPT_FINDINGS) },
    ],
    validations: [...memory.validations, ...(validation.nothingToCheck ? [] : [note])].slice(
      -KEPT_VALIDATIONS,
    ),
    gaps: [...memory.gaps.filter(({ id }) => !settled.has(id)), ...gaps].slice(-KEPT_GAPS),
    corrections: [
      ...new Map([...memory.corrections, ...corrections].map((entry) => [entry.wrong, entry])).values(),
    ].slice(-KEPT_CORRECTIONS),
  };
}

/** Drops what these turns found. Their questions stay, so that a follow-up is still understood. */
export function forgetTurns(memory: Memory, turns: readonly { turn: number; gaps: Gap[] }[]): Memory {
  const numbers = new Set(turns.map(({ turn }) => turn));
  const gapIds = new Set(turns.flatMap(({ gaps }) => gaps.map(({ id }) => id)));
  return {
    ...memory,
    exchanges: memory.exchanges.map((exchange) =>
      numbers.has(exchange.turn) ? { ...exchange, answer: "", findings: [], validated: false } : exchange,
    ),
    validations: memory.validations.filter(({ turn }) => !numbers.has(turn)),
    gaps: memory.gaps.filter(({ id }) => !gapIds.has(id)),
    corrections: memory.corrections.filter(({ turn }) => !numbers.has(turn)),
  };
}

export interface MemoryLimits {
  exchanges: number;
  tokens: number;
}

/** How many of the oldest exchanges must fold into the summary. */
export function exchangesToFold(exchanges: readonly Exchange[], limits: MemoryLimits): number {
  let kept = 0;
  let tokens = 0;
  for (const { question, answer } of exchanges.toReversed()) {
    tokens += estimateTokens(question + answer);
    if (kept === limits.exchanges || tokens > limits.tokens) break;
    kept++;
  }
  return exchanges.length - kept;
}

import type { Claim } from "../contract/validation.js";
import type { Evidence, Excerpt } from "./evidence.js";
import type { Mention, Statement } from "./statement.js";

/** A verdict, apart from the claim that it is on. */
export type Judgement = Omit<Claim, "text" | "origin">;

export interface Quote {
  source: number;
  text: string;
}

/** A claim, and all that its figures are checked against. */
export interface Hearing {
  claim: Statement;
  /** The terms of the claim and of what it stands under. */
  terms: ReadonlySet<string>;
  evidence: Evidence;
  /** The excerpts that a model quoted, or else those most like the claim. */
  quoted: readonly Excerpt[];
  /** Whether a model has said that `quoted` supports the claim. */
  isVouched: boolean;
  /** The figures that earlier claims of the same text made good, claim by claim. */
  earlier: readonly (readonly Ground[])[];
}

/** What bears out one figure of a claim. */
export interface Ground {
  mention: Mention;
  /** Its value before the claim rounded it. */
  amount: number;
  excerpts: Excerpt[];
  calculation?: string;
  /** The results on the way to it, which a later step may go on from. */
  steps?: number[];
  /** Why the figure may be of something else than the claim says. */
  note?: string;
  /** Set for working that has not given its result yet. */
  isOpen?: boolean;
}

export function unsupported(note?: string): Judgement {
  return { verdict: "unsupported", source: null, quote: null, quotes: [], ...(note && { note }) };
}

export function supportedBy(quotes: readonly Quote[], details: Partial<Judgement> = {}): Judgement {
  const distinct = new Map(quotes.map(({ source, text }) => [`${source} ${text}`, { source, quote: text }]));
  const [first] = distinct.values();
  return first
    ? { verdict: "supported", ...first, quotes: [...distinct.values()], ...details }
    : unsupported();
}

export function contradictedBy(quotes: readonly Quote[], details: Partial<Judgement> = {}): Judgement {
  return supportedBy(quotes, { verdict: "contradicted", ...details });
}

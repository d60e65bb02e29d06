import type { Claim } from "../contract/validation.js";
import type { Evidence, Excerpt, Value } from "./evidence.js";
import type { ClaimToCheck } from "./extract.js";
import type { Mention, Statement } from "./statement.js";

/** A verdict, apart from the claim that it is on. */
export type Judgement = Omit<Claim, "text" | "origin">;

export interface Quote {
  source: number;
  text: string;
}

/** What code makes of a claim. */
export interface Finding {
  /** The verdict, unless the claim is read again. */
  judgement: Judgement;
  /** With a model's support: what it should look at in a second reading. */
  doubt?: string;
  /** Without a model: what the entailment model may decide on. */
  likeness?: Likeness;
  /** The model found no fact in it, and nor did code. */
  isRemark?: boolean;
}

export type Examined = Finding & { bases: Basis[] };

/** A claim, and all that it is checked against. */
export interface Check {
  written: ClaimToCheck;
  claim: Statement;
  /** The terms of the claim and of what it stands under. */
  terms: ReadonlySet<string>;
  evidence: Evidence;
  /** The excerpts that a model quoted, or else those most like the claim. */
  quoted: readonly Excerpt[];
  /** The figures of those, and of the others that may bear on it. */
  values: readonly Value[];
  /** A sentence that is the claim word for word. */
  verbatim?: Excerpt;
  /** Whether a model has said that `quoted` supports the claim. */
  hasModelSupport: boolean;
  /** The figures that earlier claims of the same text made good, claim by claim. */
  earlier: readonly (readonly Basis[])[];
}

/** What bears out one figure of a claim. */
export interface Basis {
  mention: Mention;
  /** Its value before the claim rounded it. */
  amount: number;
  excerpts: Excerpt[];
  calculation?: string;
  /** The results on the way to it, which a later step may go on from. */
  steps?: number[];
  /** Why the figure may be of something else than the claim says. */
  doubt?: string;
  /** For an earlier claim's: that claim. */
  claim?: Statement;
  /** For working that has not given its result yet: what it comes to, in the terms of a figure on a later line. */
  resultFor?: (result: Mention) => Basis | undefined;
}

/** A sign in the wording that a quote may not support a claim. A paraphrase can show any of them, so none is proof. */
export interface Doubt {
  about: "denial" | "order" | "name" | "word" | "hedge" | "figure";
  note: string;
}

/** How near a claim is to its evidence by words alone, and what an entailment model should read. */
export interface Likeness {
  premise: string;
  claim: string;
  language: string;
  quotes: Quote[];
  /** The share of the claim's words that the quotes have. */
  share: number;
  /** Whether it is so short that any word that they lack may be its whole point. */
  addsToLittle: boolean;
  /** Whether the first quote alone has them all. */
  isWordForWord: boolean;
  /** Whether it has all but one, or all but a name. */
  differsByLittle: boolean;
  doubt?: Doubt;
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

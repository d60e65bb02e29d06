import { shareIn } from "../../text/words.js";
import { type Statement, termsIn, type Word } from "../reading/statement.js";

/** A claim and what it is held against. */
export interface Comparison {
  claim: Statement;
  /** The whole sentences that the quote lies in. */
  quoted: Statement;
  /** Other sentences of the evidence that bear on the claim. */
  context: readonly Statement[];
  /** Whether the evidence has a word anywhere. */
  mentions(word: Word): boolean;
}

/** Why a quote does not support a claim. */
export interface Difference {
  verdict: "contradicted" | "unsupported";
  about: "subject" | "figure" | "name" | "polarity" | "roles" | "size";
  note: string;
}

/** From this share of words in common, a text repeats another rather than putting it in other words. */
export const RESTATED = 0.75;

/** Whether words of the claim are the quote's own. Names and figures are left aside: other rules see to them. */
export function restates(words: readonly Word[], { claim, quoted, context }: Comparison): boolean {
  const subject = claim.words.find(({ term }) => term);
  // The subject may be "it" in the quote.
  const isUnderstood = (word: Word): boolean =>
    word === subject && !quoted.terms.has(word.term) && context.some(({ terms }) => terms.has(word.term));
  const plain = words.filter((word) => word.term && !word.figure && !word.isName && !isUnderstood(word));
  if (plain.length === 0) return words.some(({ term }) => quoted.terms.has(term));
  return shareIn(termsIn(plain), quoted.terms) >= RESTATED;
}

export function contradiction(about: Difference["about"], note: string): Difference {
  return { verdict: "contradicted", about, note };
}

export function lack(about: Difference["about"], note: string): Difference {
  return { verdict: "unsupported", about, note };
}

export function textOf(run: readonly Word[], { text }: Statement): string {
  return text.slice(run[0]?.start, run.at(-1)?.end);
}

import { shareIn } from "../sets.js";
import { type Statement, termsIn, type Word } from "../statement.js";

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
  about: "figure" | "name" | "polarity" | "roles";
  note: string;
}

/** From this share of words in common, a text repeats another rather than putting it in other words. */
export const RESTATED = 0.75;

/** Whether words of the claim are the quote's own. Names and figures are left aside: other rules see to them. */
export function restates(words: readonly Word[], { quoted, context }: Comparison): boolean {
  const nearby = new Set(context.flatMap(({ terms }) => [...terms]));
  const plain = words.filter(
    (word) => word.term && !word.figure && (!word.isName || quoted.terms.has(word.term)),
  );
  // The subject may be "it" in the quote.
  const own = plain.filter(({ term }, index) => index > 0 || quoted.terms.has(term) || !nearby.has(term));
  return shareIn(termsIn(own), quoted.terms) >= RESTATED;
}

export function textOf(run: readonly Word[], { text }: Statement): string {
  return text.slice(run[0]?.start, run.at(-1)?.end);
}

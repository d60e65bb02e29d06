import { coverage, creditInContext, type Match, type WordHit } from "./match.js";
import { follows, isFragment, type Quote } from "./quotes.js";

/** What is kept of the credit of a quote that gives no date to a "when", or no number to a "how many". */
const WITHOUT_KIND = 0.55;
/** With more shared words than this, those that are missing are more likely reworded than absent. */
const SHARED_BY_CHANCE = 2;

/**
 * How far the best of the quoted sentences answers the question, from 0 to 1. The three tests multiply, so
 * that a long name cannot make up for a missing verb. `logits` are a reranker's, for the quotes that it read.
 */
export function answeredBy(quoted: readonly Match[], logits: ReadonlyMap<Quote, number>): number {
  const statements = quoted.filter(({ quote, hits }) => hits.length > 0 && !isFragment(quote));
  const scores = statements.map(
    (match) => isAboutIt(match) * saysIt(match, logits.get(match.quote)) * givesTheKind(match, statements),
  );
  return Math.max(0, ...scores);
}

function isSubject({ identifies, inLabel }: WordHit): boolean {
  return identifies || inLabel > 0;
}

function isAboutIt({ hits }: Match): number {
  return coverage(hits.filter(isSubject), ({ inPassage, inLabel }) => Math.max(inPassage, inLabel));
}

function saysIt({ quote, hits }: Match, logit: number | undefined): number {
  const predicate = hits.filter((hit) => !isSubject(hit));
  const asked = predicate.some(({ framing }) => !framing) ? predicate : hits.filter(isSubject);
  const covered = asked.length > 0 ? coverage(asked, creditInContext(quote)) : 0;
  const shared = hits.filter(({ inQuote, inLabel }) => inQuote > inLabel).length;
  // In a short question one missing word is the whole point, and a reranker overlooks it.
  if (shared <= SHARED_BY_CHANCE) return covered;
  const byWords = covered ** (SHARED_BY_CHANCE / shared);
  return logit === undefined ? byWords : (byWords + 1 / (1 + Math.exp(-logit))) / 2;
}

/** A reason often comes in the sentence after the fact. */
function givesTheKind({ quote, kind, offersKind }: Match, quoted: readonly Match[]): number {
  const next = kind === "reason" ? quoted.find((other) => follows(other.quote, quote)) : undefined;
  return WITHOUT_KIND + (1 - WITHOUT_KIND) * Math.max(offersKind, next?.offersKind ?? 0);
}

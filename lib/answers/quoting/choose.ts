import { originOf } from "../../retrieval/select.js";
import { figuresDiffer, statementOf } from "../../retrieval/statements.js";
import type { AnswerKind } from "./answer-kind.js";
import { coverage, creditInContext, type Match, refersBack, type WordHit } from "./match.js";
import { follows, isFragment, type Quote } from "./quotes.js";

export interface Scored {
  match: Match;
  /** About 1 for a quote that has every word of the question. */
  score: number;
  /** Whether a model holds that it answers, whatever its words. */
  backedByModel?: boolean;
}

const KIND_WEIGHT = 0.3;
const PHRASING_WEIGHT = 0.15;
const SOURCE_WEIGHT = 0.2;
const FRAGMENT_PENALTY = 0.3;
/** The answer is often a sentence away from the words of the question. */
const NEIGHBOUR_BONUS = 0.2;
/** How far behind the best a quote may be, even when the best is beyond doubt. */
const LEAST_MARGIN = 0.15;
const LEAST_COVERAGE = 0.25;
/** A quote with this share of the best one's coverage speaks to the same point. */
const SAME_POINT = 0.75;
const SHORT_ANSWERS = new Set<AnswerKind>(["person", "place", "time", "quantity"]);
/** In content words. */
const SHORT_QUESTION = 3;

/** Scores the quotes by rules alone, best first. */
export function scoreMatches(matches: readonly Match[]): Scored[] {
  return bestFirst(matches.map((match) => ({ match, score: scoreOf(match) })));
}

export function bestFirst(scored: readonly Scored[]): Scored[] {
  return scored.toSorted((a, b) => b.score - a.score);
}

/** The best quote, any that disputes its figures, and runners-up as far as the best leaves doubt. */
export function choose(scored: readonly Scored[]): Quote[] {
  const settled = scored.find(({ match }) => settles(match));
  const [best, ...others] = settled ? [settled, ...scored.filter((other) => other !== settled)] : scored;
  if (!best || !(best.backedByModel || isRelevant(best.match))) return [];
  const { hits, offersKind, quote } = best.match;
  const doubt = 1 - offersKind * coverage(hits, ({ inQuote, inLabel }) => Math.max(inQuote, inLabel));
  const isNeighbour = (other: Quote): boolean => follows(other, quote) || follows(quote, other);
  const runnersUp = others
    .filter(({ match }) => match.quote.language === quote.language)
    .filter(({ match }) => !settled || (settles(match) && saysAllOf(match, settled.match)))
    .filter(
      ({ match, backedByModel }) => backedByModel || isNeighbour(match.quote) || saysMoreThanLabel(match),
    )
    .map(({ match, score }) => ({ match, score: score + (isNeighbour(match.quote) ? NEIGHBOUR_BONUS : 0) }))
    .filter(({ score }) => score >= best.score - LEAST_MARGIN - doubt);
  const disputing = others.filter(({ match }) => disputes(match, best.match));
  // Where the best sentence has the words of a "when" and no date, its section may give one further on.
  const isUndated = best.match.kind === "time" && offersKind < 1;
  const dated = others.filter(
    ({ match }) =>
      isUndated &&
      match.offersKind === 1 &&
      !match.quote.isRow &&
      saysMoreThanLabel(match) &&
      match.quote.source.heading === quote.source.heading &&
      originOf(match.quote.source) === originOf(quote.source),
  );
  return [best, ...disputing, ...dated.slice(0, 1), ...bestFirst(runnersUp)].map(({ match }) => match.quote);
}

/** Gives the name, date or figure that a short question wants, and says all of it, if only by a pronoun. */
function settles({ hits, kind, offersKind, quote }: Match): boolean {
  const asked = hits.filter(({ weight, framing }) => weight > 0 && !framing);
  if (!SHORT_ANSWERS.has(kind) || offersKind < 1 || asked.length > SHORT_QUESTION || isFragment(quote))
    return false;
  const missing = asked.filter(({ inQuote }) => inQuote === 0);
  const isUnderstood = ({ inLabel, inPrevious }: WordHit): boolean =>
    inLabel > 0 || (inPrevious > 0 && refersBack(quote));
  return asked.some(({ inQuote, inLabel }) => inQuote > inLabel) && missing.every(isUnderstood);
}

function saysAllOf({ hits }: Match, best: Match): boolean {
  return best.hits.every(({ inQuote, inLabel }, at) => inQuote <= inLabel || (hits[at]?.inQuote ?? 0) > 0);
}

function scoreOf(match: Match): number {
  const { quote, offersKind, phrasing } = match;
  return (
    covered(match) +
    KIND_WEIGHT * (offersKind - 1) +
    PHRASING_WEIGHT * phrasing +
    SOURCE_WEIGHT / quote.source.n -
    (isFragment(quote) ? FRAGMENT_PENALTY : 0)
  );
}

function covered({ hits, quote }: Match): number {
  return coverage(hits, creditInContext(quote));
}

/** Naming the subject is not enough, unless the question does little more. */
function isRelevant(match: Match): boolean {
  const shared = match.hits.filter(({ inQuote, inLabel }) => inQuote > inLabel);
  return match.hits.length > 0 && (covered(match) >= LEAST_COVERAGE || shared.length > 1);
}

function saysMoreThanLabel({ hits }: Match): boolean {
  return hits.some(({ inQuote, inLabel }) => inQuote > inLabel) || hits.every(({ inLabel }) => inLabel > 0);
}

function disputes(match: Match, best: Match): boolean {
  if (originOf(match.quote.source) === originOf(best.quote.source)) return false;
  if (match.quote.language !== best.quote.language || covered(match) < SAME_POINT * covered(best))
    return false;
  return figuresDiffer(
    statementOf(match.quote.text, match.quote.language),
    statementOf(best.quote.text, best.quote.language),
  );
}

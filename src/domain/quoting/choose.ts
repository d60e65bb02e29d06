import { findDisagreements } from "../ranking/disagreements.js";
import { originOf } from "../ranking/select.js";
import { figuresDiffer, statementOf } from "../ranking/statements.js";
import { coverage, creditInContext, type Match } from "./match.js";
import type { Quote } from "./quotes.js";

export interface Scored {
  match: Match;
  /** About 1 for a quote that has every word of the question. */
  score: number;
}

const KIND_WEIGHT = 0.3;
const PHRASING_WEIGHT = 0.15;
const SOURCE_WEIGHT = 0.2;
/** A heading or a question can have every word and tell nothing. */
const FRAGMENT_PENALTY = 0.3;
/** How far behind the best a quote may be, even when the best is beyond doubt. */
const LEAST_MARGIN = 0.1;
const LEAST_COVERAGE = 0.25;

/** The quotes that bear on the question, by rules alone, best first. */
export function scoreMatches(matches: readonly Match[]): Scored[] {
  return matches
    .filter((match) => match.findings.some(({ inPassage, inLabel }) => inPassage + inLabel > 0))
    .map((match) => ({ match, score: scoreOf(match) }))
    .sort((a, b) => b.score - a.score);
}

/** The best quote, any that disputes its figures, and runners-up as far as the best leaves doubt. */
export function choose(scored: readonly Scored[]): Quote[] {
  const [best, ...others] = scored;
  if (!best || covered(best.match) < LEAST_COVERAGE) return [];
  const doubt =
    1 -
    coverage(best.match.findings, ({ inQuote, inLabel }) => Math.max(inQuote, inLabel)) *
      best.match.offersKind;
  const close = others.filter(({ score }) => score >= best.score - LEAST_MARGIN - doubt);
  return [best, ...disputing(best, others), ...close].map(({ match }) => match.quote);
}

function covered({ findings, quote }: Match): number {
  return coverage(findings, creditInContext(quote));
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

export function isFragment({ text }: Quote): boolean {
  return /[?？]$/.test(text) || (text.length < 60 && !/[.!。！:：|\d]/.test(text));
}

function disputing(best: Scored, others: readonly Scored[]): Scored[] {
  const said = ({ match: { quote } }: Scored) => ({
    origin: originOf(quote.source),
    statement: statementOf(quote.text, quote.language),
  });
  const claim = said(best);
  return others
    .filter((other) => covered(other.match) >= 0.75 * covered(best.match))
    .filter(
      (other) =>
        figuresDiffer(claim.statement, said(other).statement) &&
        findDisagreements([claim, said(other)]).length > 0,
    );
}

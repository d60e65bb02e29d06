import type { Candidate } from "../contract/research.js";
import { splitSentences } from "../text/sentences.js";
import { tablesIn } from "../text/table.js";
import { type Corpus, countTerms, rarity, saturation } from "./bm25.js";
import { analysePassage, indexTerms, labelOf } from "./index-terms.js";
import type { Query } from "./query.js";

/** A passage that competes for a place among the sources. */
export interface Contender {
  candidate: Candidate;
  language: string;
  /** Whether the stored corpus counts it already. */
  stored: boolean;
  /** From 0 to 1: how highly a search engine placed it. */
  engineRank?: number;
  /** From 0 to 1: how near it is in meaning. Absent when it has no vector. */
  nearness?: number;
  /** Under 1 where the question points at another document. */
  steer?: number;
  /** Kept though it shares no word with the query. */
  alwaysKept?: boolean;
}

export interface Ranked {
  candidate: Candidate;
  language: string;
  score: number;
}

interface Analysed extends Contender {
  counts: ReadonlyMap<string, number>;
  length: number;
}

/** How many of the best by BM25 are read sentence by sentence. */
const SHORTLIST = 30;
const MEANING_SHARE = 0.3;
/** A follow-up has few words to match. Meaning has more say, if every contender is prose and has a vector. */
const FOLLOW_UP_MEANING_SHARE = 0.6;
const ENGINE_RANK_WEIGHT = 0.25;
/** Under this share of the best score, a passage has matched only the query's commonest words. */
const LEAST_RELEVANCE = 0.1;

/** Ranks stored passages and fresh ones on one scale, best first, and drops the irrelevant. */
export function rankContenders(
  contenders: readonly Contender[],
  query: Query,
  stored: Corpus,
  { isFollowUp = false } = {},
): Ranked[] {
  const analysed = contenders.map(analyse);
  const corpus = pooled(stored, analysed, query);
  const weights = new Map(
    [...query].map(([term, weight]) => [
      term,
      weight * rarity(corpus.frequencies.get(term) ?? 0, corpus.passages),
    ]),
  );
  const matched = analysed
    .map((contender) => ({ contender, match: (contender.steer ?? 1) * bm25(contender, weights, corpus) }))
    .sort((a, b) => b.match - a.match)
    .filter(({ contender }, place) => place < SHORTLIST || contender.alwaysKept)
    .map(({ contender, match }) => ({
      contender,
      match: match + (contender.steer ?? 1) * bestSentence(contender, weights),
    }));
  const best = Math.max(Number.MIN_VALUE, ...matched.map(({ match }) => match));
  const isProse = matched.every(
    ({ contender }) => contender.nearness !== undefined && !holdsTable(contender),
  );
  return matched
    .filter(({ contender, match }) => contender.alwaysKept || match / best >= LEAST_RELEVANCE)
    .map(({ contender, match }) => ({
      candidate: contender.candidate,
      language: contender.language,
      score: fuse(match / best, contender, isFollowUp && isProse ? FOLLOW_UP_MEANING_SHARE : MEANING_SHARE),
    }))
    .sort((a, b) => b.score - a.score);
}

export function holdsTable({ candidate }: { candidate: Candidate }): boolean {
  return tablesIn(candidate.passage).length > 0;
}

function analyse(contender: Contender): Analysed {
  const { candidate, language } = contender;
  const { terms, length } = analysePassage({ ...candidate, text: candidate.passage }, language);
  return { ...contender, counts: countTerms(terms), length };
}

function pooled(stored: Corpus, analysed: readonly Analysed[], query: Query): Corpus {
  const fresh = analysed.filter((contender) => !contender.stored);
  const holders = (term: string): number =>
    (stored.frequencies.get(term) ?? 0) + fresh.filter(({ counts }) => counts.has(term)).length;
  return {
    passages: stored.passages + fresh.length,
    terms: fresh.reduce((sum, { length }) => sum + length, stored.terms),
    frequencies: new Map([...query.keys()].map((term) => [term, holders(term)])),
  };
}

function bm25({ counts, length }: Analysed, weights: Query, corpus: Corpus): number {
  let score = 0;
  for (const [term, weight] of weights) score += weight * saturation(counts.get(term) ?? 0, length, corpus);
  return score;
}

/** Words that meet in one sentence say more than the same words scattered. */
function bestSentence({ candidate, language }: Contender, weights: Query): number {
  const label = indexTerms(labelOf(candidate), language);
  const scores = splitSentences(candidate.passage).map(({ text }) =>
    [...new Set([...label, ...indexTerms(text, language)])].reduce(
      (sum, term) => sum + (weights.get(term) ?? 0),
      0,
    ),
  );
  return Math.max(0, ...scores);
}

function fuse(
  match: number,
  { nearness = match, engineRank = 0, steer = 1 }: Contender,
  meaningShare: number,
): number {
  return (1 - meaningShare) * match + meaningShare * nearness * steer + ENGINE_RANK_WEIGHT * engineRank;
}

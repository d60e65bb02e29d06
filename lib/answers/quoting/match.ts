import { rarity } from "../../retrieval/bm25.js";
import { labelOf } from "../../retrieval/index-terms.js";
import { termsOf } from "../../text/terms.js";
import { fold, wordsOf } from "../../text/words.js";
import { type AnswerKind, kindAskedFor, offers } from "./answer-kind.js";
import { type Concept, conceptsOf } from "./concepts.js";
import { mention, searchable } from "./mention.js";
import type { Quote } from "./quotes.js";

/** Where one word of the question is found, each from 0 to 1. */
export interface WordHit extends Concept {
  inQuote: number;
  inPrevious: number;
  inPassage: number;
  inLabel: number;
}

/** How a quote meets a question. */
export interface Match {
  quote: Quote;
  /** Weighted by their rarity among the quotes. */
  hits: WordHit[];
  kind: AnswerKind;
  /** Whether it gives the kind of thing that is asked for, from 0 to 1. */
  offersKind: number;
  /** The share of the question's word pairs that it has side by side. */
  phrasing: number;
}

export function matchQuotes(question: string, language: string, quotes: readonly Quote[]): Match[] {
  const concepts = conceptsOf(question, language);
  const kind = kindAskedFor(question);
  const askedWords = new Set(wordsOf(fold(question)));
  const languages = new Set(quotes.map((quote) => quote.language));
  const askedPairs = new Map([...languages].map((other) => [other, new Set(pairsOf(question, other))]));
  const mentionsIn = (text: string, textLanguage: string): number[] => {
    const searched = searchable(text, textLanguage);
    return concepts.map(({ word }) => mention(word, searched));
  };
  const rows = quotes.map((quote) => ({
    quote,
    own: mentionsIn(quote.text, quote.language),
    label: mentionsIn(labelOf(quote.source), quote.language),
  }));
  const weights = concepts.map(({ weight }, at) => {
    const holders = rows.filter(({ own }) => own[at]).length;
    // A word that frames the question, and that no source has, says nothing about any quote.
    return (holders === 0 && weight < 1 ? weight ** 2 : weight) * rarity(Math.max(holders, 1), rows.length);
  });

  return rows.map(({ quote, own, label }) => {
    const passage = rows.filter((row) => row.quote.source === quote.source);
    // "It… It…" leads back to the sentence that names the thing.
    const earlier = passage.filter((row) => row.quote.position < quote.position);
    const from = refersBack(quote) ? earlier.findLastIndex((row) => !refersBack(row.quote)) : -1;
    const previous = earlier.slice(from);
    const hits = concepts.map((concept, at) => ({
      ...concept,
      weight: weights[at] ?? 0,
      inQuote: own[at] ?? 0,
      inPrevious: Math.max(0, ...previous.map((row) => row.own[at] ?? 0)),
      inPassage: Math.max(...passage.map((row) => row.own[at] ?? 0)),
      inLabel: label[at] ?? 0,
    }));
    return {
      quote,
      hits,
      kind,
      offersKind:
        kind === "time" &&
        isOfOtherEvent(
          hits,
          passage.map((row) => row.own),
        )
          ? 0
          : offers(kind, quote, askedWords),
      phrasing: phrasing(askedPairs.get(quote.language), quote),
    };
  });
}

/** "When will it be paid?" wants no date from a sentence that lacks the paying, beside one that has every word. */
function isOfOtherEvent(hits: readonly WordHit[], sentences: readonly number[][]): boolean {
  const event = hits.findLast(({ identifies, framing, inLabel }) => !identifies && !framing && inLabel === 0);
  const hasEveryWord = (mentions: number[]): boolean =>
    hits.every((hit, at) => mentions[at] || hit.inLabel || hit.framing);
  return event?.inQuote === 0 && sentences.some(hasEveryWord);
}

/** The weighted mean of `credit` over the hits: 1 when there are none. */
export function coverage(hits: readonly WordHit[], credit: (hit: WordHit) => number): number {
  const total = hits.reduce((sum, { weight }) => sum + weight, 0);
  return total === 0 ? 1 : hits.reduce((sum, hit) => sum + hit.weight * credit(hit), 0) / total;
}

const REFERS_BACK =
  /^(?:\S+ ){0,3}?(?:it|its|he|his|she|her|they|their|this|these|that|those|such|er|sie|es|diese[rs]?|él|ella|est[aeo]s?|sus?|il|elle|ce|cette)\b|^[他她它这该其此]/iu;

export function refersBack({ text }: Quote): boolean {
  return REFERS_BACK.test(text);
}

/** A sentence leans on its heading, on the sentence before it, above all after a pronoun, and on its passage. */
export function creditInContext(quote: Quote): (hit: WordHit) => number {
  const carried = refersBack(quote) ? 0.8 : 0.5;
  return ({ inQuote, inPrevious, inPassage, inLabel }) =>
    Math.max(inQuote, 0.6 * inLabel, carried * inPrevious, 0.35 * inPassage);
}

function phrasing(asked: ReadonlySet<string> | undefined, { text, language }: Quote): number {
  if (!asked?.size) return 0;
  return new Set(pairsOf(text, language).filter((pair) => asked.has(pair))).size / asked.size;
}

function pairsOf(text: string, language: string): string[] {
  const terms = termsOf(text, language);
  return terms.slice(1).map((term, index) => `${terms[index]} ${term}`);
}

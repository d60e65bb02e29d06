import type { Candidate } from "../../contract/research.js";
import { countTerms } from "../../retrieval/bm25.js";
import { likeness } from "../../retrieval/statements.js";
import { termsOf } from "../../text/terms.js";
import { asSentences, nameAloud } from "../aloud.js";
import { isFragment, type Quote, quotesOf } from "../quoting/quotes.js";

/** A few sentences that are told in one breath, and the passages that they rest on. */
export interface Point {
  /** A heading, or the question that a finding answered. */
  subject: string;
  isQuestion: boolean;
  sentences: string[];
  passages: Candidate[];
  /** Its place in the telling. */
  order: number;
}

interface Sentence {
  text: string;
  terms: Set<string>;
  fitness: number;
}

export interface ReadPassage {
  passage: Candidate;
  sentences: Sentence[];
}

const SENTENCES_A_POINT = 3;
/** A point's further sentences must be at least this good, beside its best. */
const WORTH_ADDING = 0.55;
const SAID_ALREADY = 0.5;
const OPENING_BONUS = 1.3;
const FOCUS_BONUS = 3;
/** Documents put what matters first, and their notes and appendices last. */
const LOST_BY_THE_END = 0.6;
const SMALL_PRINT = /\b(?:forward.looking|non.gaap|exhibits?|signatures?|references|disclaimer)\b/i;
const SUMS_UP =
  /\b(?:overview|summary|highlights|abstract|introduction|conclusions?|results|outlook|general)\b/i;

/** What makes a sentence better or worse to hear with nothing around it. */
const FITNESS: [RegExp, number][] = [
  [/\p{Sc} ?\d|\d ?(?:%|percent|million|billion)/u, 1.6],
  [/\b(?:increased|decreased|grew|rose|fell|declined)\b/, 1.3],
  [
    /^(?:it|its|he|she|they|this|these|those|such|however|but|also|then|accordingly|as a result|in addition|for example|the (?:increase|decrease|change))\b/i,
    0.4,
  ],
  [/\b(?:may|might|could|would|shall|if)\b/, 0.4],
  [
    /\b(?:respectively|see|note \d|item \d|exhibit|table|following|below|above|herein|pursuant|forward-looking|registrant|incorporated by|rights reserved|www|conference call|webcast|dial)\b/i,
    0.25,
  ],
  [/\d ?(?:%|percent) to \p{Sc}?\d/u, 1.3],
  [/^.{220}/su, 0.7],
  [/^[\p{Ll}(]|--|[^.!。！"”)]$/u, 0.25],
  [/^.{0,45}$|^.{400}/su, 0.4],
  [/(?:\d[\d,.]*\D{1,60}){7}/, 0.4],
];

/** Apart from the choosing, so that a caller with many passages can give way between them. */
export function readForPoints(passage: Candidate, language: string): ReadPassage {
  const sentences = quotesOf([{ ...passage, n: 0 }], language)
    .filter((quote) => !isFragment(quote))
    .map((quote, index) => ({
      text: asSentences([quote.text]),
      terms: new Set(termsOf(quote.text, quote.language)),
      fitness: fitnessOf(quote) * (index === 0 ? OPENING_BONUS : 1),
    }));
  return { passage, sentences };
}

/** The points that best stand for these passages, best first, until they are `characters` long. */
export function choosePoints(
  read: readonly ReadPassage[],
  focus: readonly string[],
  characters: number,
): Point[] {
  const salience = countTerms(read.flatMap(({ sentences }) => sentences.flatMap(({ terms }) => [...terms])));
  const waiting = read.map(({ passage, sentences }, order) => {
    const siblings = read.filter((other) => other.passage.documentId === passage.documentId);
    const depth = siblings.findIndex((other) => other.passage === passage) / siblings.length;
    const weight = (1 - LOST_BY_THE_END * depth) * weightOfSection(passage.heading ?? "");
    const scored = sentences.map((sentence) => {
      const { terms, fitness } = sentence;
      const central = [...terms].reduce((sum, term) => sum + Math.log(1 + (salience.get(term) ?? 0)), 0);
      const onFocus = focus.filter((term) => terms.has(term)).length / Math.max(1, focus.length);
      return { ...sentence, score: (central / (terms.size + 5)) * fitness * (1 + FOCUS_BONUS * onFocus) };
    });
    const subject = subjectOf(passage);
    return {
      passage,
      order,
      subject,
      scored,
      score: weight * Math.max(0, ...scored.map(({ score }) => score)),
    };
  });

  const points: Point[] = [];
  const said: Sentence[] = [];
  while (lengthOf(points) < characters) {
    const best = waiting.sort((a, b) => a.score - b.score).pop();
    if (!best) break;
    const { passage, order, subject, scored } = best;
    const ranked = scored
      .filter((sentence) => !said.some((earlier) => repeats(sentence, earlier)))
      .sort((a, b) => b.score - a.score);
    const [top] = ranked;
    if (!top) continue;
    const told = ranked.filter(({ score }) => score >= WORTH_ADDING * top.score).slice(0, SENTENCES_A_POINT);
    said.push(...told);
    const sentences = scored.filter((sentence) => told.includes(sentence)).map(({ text }) => text);
    const place = order + scored.indexOf(top) / scored.length;
    points.push({ subject, isQuestion: false, sentences, passages: [passage], order: place });
    // What is left of the passage serves if there is little else.
    waiting.push({ ...best, score: best.score / 2 });
    // So that the briefing spreads over its sections and its documents.
    for (const other of waiting) {
      if (other.passage.documentId === passage.documentId)
        other.score *= other.subject === subject ? 0.75 : 0.95;
    }
  }
  return points;
}

/** Like words with other figures are no repeat: in another document, they are a dispute. */
function repeats(one: Sentence, other: Sentence): boolean {
  const digitsOf = ({ text }: Sentence): string => text.replace(/\D/g, "");
  return (
    one.text === other.text ||
    (likeness(one.terms, other.terms) >= SAID_ALREADY && digitsOf(one) === digitsOf(other))
  );
}

export function lengthOf(points: readonly Pick<Point, "sentences">[]): number {
  return points.flatMap(({ sentences }) => sentences).join(" ").length;
}

/** Neighbouring points in chapters of about one length. Within a chapter they stay best first. */
export function inChapters(points: readonly Point[], count: number): Point[][] {
  const chapters: Set<Point>[] = Array.from({ length: count }, () => new Set());
  const whole = lengthOf(points) + 1;
  let before = 0;
  for (const point of points.toSorted((a, b) => a.order - b.order)) {
    chapters[Math.min(count - 1, Math.floor((before * count) / whole))]?.add(point);
    before += lengthOf([point]);
  }
  return chapters
    .filter(({ size }) => size > 0)
    .map((chapter) => points.filter((point) => chapter.has(point)));
}

/** The nearest heading that only names a subject: one with an amount states a fact, which nobody would check. */
function subjectOf({ heading = "", title }: Candidate): string {
  const name = heading.split(" › ").findLast((each) => each && !/\p{Sc}|%|^general$/iu.test(each)) ?? title;
  // A voice may spell capitals out.
  const calm = /\p{Ll}/u.test(name) || name.length < 6 ? name : name.toLowerCase();
  return nameAloud(calm.replace(/^(?:for|about|(?:item|note|part) \w{1,4}[.:]) /i, ""));
}

function weightOfSection(heading: string): number {
  if (SMALL_PRINT.test(heading)) return 0.3;
  return SUMS_UP.test(heading) ? 1.4 : 1;
}

function fitnessOf({ text }: Quote): number {
  return FITNESS.reduce((fitness, [mark, factor]) => (mark.test(text) ? fitness * factor : fitness), 1);
}

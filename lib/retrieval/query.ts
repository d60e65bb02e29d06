import { synonymsOf, weightOfWord } from "../text/question-words.js";
import { splitSentences } from "../text/sentences.js";
import { termsOf } from "../text/terms.js";
import { fold, wordsOf } from "../text/words.js";
import { countTerms } from "./bm25.js";
import { glossesOf } from "./glossary.js";
import {
  type Field,
  fieldTerm,
  idsIn,
  LONGEST_NAME,
  nameOf,
  pairsOf,
  rootsOf,
  tagged,
} from "./index-terms.js";
import { withPlainYears } from "./steering.js";

/** The weight of each term. A word of the question has 1. */
export type Query = ReadonlyMap<string, number>;

export interface Wording {
  question: string;
  /** Other phrasings, as they were searched for. */
  queries: readonly string[];
  /** The questions before it, latest first. */
  context?: readonly string[];
  language: string;
  /** The words that name a document. */
  names?: ReadonlySet<string>;
}

type Weighted = [term: string, weight: number];

const MOST_WORDS = 48;
const ROOT_WEIGHT = 0.4;
const SYNONYM_WEIGHT = 0.25;
/** In another language only names and numbers match, and the reader may not know it. */
const FOREIGN_WEIGHT = 0.7;
/** For the sentences around a question, which mostly say how to answer it. */
const ASIDE_WEIGHT = 0.3;
const NAME_WEIGHT = 0.2;
const GLOSS_WEIGHT = 0.5;
/** For all the words of the earlier questions together. */
const CONTEXT_WEIGHT = 1.5;
const CONTEXT_DECAY = 0.7;
const LEAST_CONTEXT_WORDS = 3;
const FIELD_WEIGHTS: Record<Field, number> = {
  row: 1,
  line: 2,
  statement: 4,
  heading: 0.5,
  caption: 0.5,
  initials: 1,
  id: 3,
};
/** For a statement that is not named, but holds what is asked for. */
const IMPLIED_STATEMENT = 0.25;

/** The question's terms as each of `languages` would index them, so that names match across languages. */
export function buildQuery(wording: Wording, languages: Iterable<string>): Query {
  const query = new Map<string, number>();
  const words = weighWords(wording);
  for (const language of new Set(languages)) {
    const share = language === wording.language ? 1 : FOREIGN_WEIGHT;
    const terms = [
      ...words.flatMap(([word, weight]) => scaled(expand(word, language), weight)),
      ...weighSentences(wording.question).flatMap(([text, weight]) =>
        scaled(fieldTerms(text, language, wording.names), weight),
      ),
      ...contextTerms(wording.context ?? [], language),
      ...(language === "en" ? glossTerms(wording.question) : []),
    ];
    for (const [term, weight] of terms) query.set(term, Math.max(query.get(term) ?? 0, share * weight));
  }
  return query;
}

/** The sentences that ask, without those that give background or say how to answer. */
export function askingPartOf(question: string): string {
  return weighSentences(question)
    .flatMap(([text, weight]) => (weight === 1 ? text : []))
    .join(" ");
}

function weighSentences(question: string): Weighted[] {
  const sentences = splitSentences(withPlainYears(question)).map(({ text }) => text);
  const asks = (text: string): boolean => /[?？]$/.test(text);
  return sentences.map((text) => [text, asks(text) || !sentences.some(asks) ? 1 : ASIDE_WEIGHT]);
}

/** A word that only the other phrasings have counts for more as more of them have it. */
function weighWords({ question, queries, language, names }: Wording): Weighted[] {
  const asked = weighSentences(question)
    .sort((a, b) => b[1] - a[1])
    .flatMap(([text, weight]) => contentWords(text, language).map((word): Weighted => [word, weight]));
  const shares = new Map(asked.slice(0, MOST_WORDS).reverse());
  const others = countTerms(queries.flatMap((text) => contentWords(withPlainYears(text), language)));
  for (const [word, count] of [...others].slice(0, MOST_WORDS)) {
    if (!shares.has(word)) shares.set(word, (1 + count) / (1 + queries.length));
  }
  // A document may write "FY22" too.
  for (const word of wordsOf(question).filter((word) => /^FY\d/i.test(word))) shares.set(word, 1);
  return [...shares].map(([word, share]) => [
    word,
    share * (namesDocument(word, names) ? NAME_WEIGHT : weightOfWord(word)),
  ]);
}

/** They share one weight, so they settle a close call and never outvote the question. */
function contextTerms(context: readonly string[], language: string): Weighted[] {
  const shares = new Map<string, number>();
  for (const [age, question] of context.entries()) {
    for (const term of new Set(termsOf(question, language)))
      shares.set(term, (shares.get(term) ?? 0) + CONTEXT_DECAY ** age);
  }
  const total = Math.max(
    LEAST_CONTEXT_WORDS,
    [...shares.values()].reduce((sum, share) => sum + share, 0),
  );
  return [...shares].map(([term, share]) => [tagged(term, language), (CONTEXT_WEIGHT * share) / total]);
}

function namesDocument(word: string, names: Wording["names"]): boolean {
  return names?.has(fold(word).replace(/'s$/, "")) ?? false;
}

/** The German "war" must not find wars in English passages. */
function contentWords(text: string, language: string): string[] {
  return [...new Set(wordsOf(text))].filter((word) => termsOf(word, language).length > 0);
}

function expand(word: string, language: string): Weighted[] {
  const terms = termsOf(word, language).slice(0, MOST_WORDS);
  const weighted = (some: readonly string[], weight: number): Weighted[] =>
    some.map((term) => [tagged(term, language), weight]);
  const synonyms = terms.flatMap((term) => synonymsOf(term, language));
  return [
    ...weighted(terms, 1),
    ...weighted(rootsOf(terms), ROOT_WEIGHT),
    ...weighted(synonyms, SYNONYM_WEIGHT),
  ];
}

/** Any run of the question's words may be a row's label, and any two a part of a title. */
function fieldTerms(text: string, language: string, names: Wording["names"]): Weighted[] {
  const all = termsOf(text, language)
    .filter((term) => !/^\d{4}$/.test(term))
    .slice(0, MOST_WORDS);
  const idle = wordsOf(text).filter((word) => namesDocument(word, names) || weightOfWord(word) < 1);
  const idleTerms = termsOf(idle.join(" "), language);
  const terms = all.filter((term) => !idleTerms.includes(term));
  const runs = all
    .flatMap((_, start) =>
      all.slice(start, start + LONGEST_NAME).map((_, more) => all.slice(start, start + more + 1)),
    )
    .filter((run) => run.some((term) => terms.includes(term)))
    .map((run) => run.join(" "));
  return [
    ...inField("row", runs, language),
    ...inField("line", runs, language),
    ...inField("heading", [...terms, ...pairsOf(terms)], language),
    ...inField("caption", pairsOf(terms), language),
    ...inField("initials", abbreviationsIn(text), language),
    ...inField("id", idsIn(text), language),
  ];
}

/** "SG&A" as "sga". */
export function abbreviationsIn(text: string): string[] {
  return (text.match(/\b[A-Z](?:&?[A-Z]){1,4}\b/g) ?? []).map((word) =>
    word.replaceAll("&", "").toLowerCase(),
  );
}

function glossTerms(question: string): Weighted[] {
  const glosses = glossesOf(question);
  const named = glosses.filter(({ names }) => names.length === 0);
  const statements = (named.length > 0 ? named : glosses).flatMap((gloss) => gloss.statements.map(String));
  const lines = glosses.flatMap(({ names, inputs }) => [...names, ...inputs.flat()]);
  const names = lines.flatMap((name) => nameOf(name, "en") ?? []);
  return [
    ...scaled(inField("statement", statements, "en"), named.length > 0 ? 1 : IMPLIED_STATEMENT),
    ...scaled([...inField("row", names, "en"), ...inField("line", names, "en")], GLOSS_WEIGHT),
    ...termsOf(lines.join(" "), "en").map((term): Weighted => [tagged(term, "en"), SYNONYM_WEIGHT]),
  ];
}

function inField(field: Field, terms: readonly string[], language: string): Weighted[] {
  return terms.map((term) => [fieldTerm(field, term, language), FIELD_WEIGHTS[field]]);
}

function scaled(terms: readonly Weighted[], factor: number): Weighted[] {
  return terms.map(([term, weight]) => [term, weight * factor]);
}

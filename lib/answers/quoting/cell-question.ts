import type { Period } from "../../checking/figures/period.js";
import { periodIn } from "../../checking/statement.js";
import type { Source } from "../../contract/research.js";
import { glossesOf } from "../../retrieval/glossary.js";
import { abbreviationsIn, askingPartOf } from "../../retrieval/query.js";
import { namesOpening, withPlainYears } from "../../retrieval/steering.js";
import { weightOfWord } from "../../text/question-words.js";
import { keywords, termsOf } from "../../text/terms.js";
import { fold, wordSet } from "../../text/words.js";

/** A question, as far as it could name a table's row and column. */
export interface CellQuestion {
  /** Its terms, and then the same with a line of the accounts under each of its other names. */
  wordings: string[][];
  /** Terms that a cell may have, and need not: words that frame the question, and the name of the document's subject. */
  optional: ReadonlySet<string>;
  abbreviations: readonly string[];

  period: Period;
  /** The financial statements that it names. */
  statements: readonly number[];
  language: string;
}

const LENGTH_OF_TIME =
  /\b(?:(?:first|second|third|fourth) )?(?:quarters?|half|(?:three|six|nine|twelve|\d\d?)[- ](?:months?|weeks))\b|\b[qh][1-4]\b|\bfull[- ]year|\bfiscal(?: years?)?\b/gi;
const DATE =
  /\b(?:\d\d? )?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b\.?(?: \d\d?\b)?/gi;
const AROUND_DATES = /\b(?:years?[- ])?end(?:ed|ing)?\b|\b(?:un)?audited\b/gi;
/** Stop words that tell one row from another. */
const TELLING = /\b(?:other|before|after|per)\b/g;
const NAME = String.raw`\p{Lu}[\p{L}&.]*(?: \p{Lu}[\p{L}&.]*){0,3}`;
const OWNER = new RegExp(
  String.raw`(?<= )${NAME}(?=['’]s\b)|^\p{L}+(?=['’]s\b)|(?<=\b(?:did|does|was|were|is|are|for) )(?=.\p{Ll})${NAME}`,
  "gu",
);
const FRAMING =
  wordSet(`value amount figure number level balance year report reported reports show shows shown
  hold held spend spent generate generated record recorded company usd dollars thousands millions billions
  statement statements consolidated table row line item`);

export function cellQuestionOf(question: string, language: string, sources: readonly Source[]): CellQuestion {
  const asking = askingPartOf(question);
  const glosses = language === "en" ? glossesOf(asking) : [];
  const isStatement = ({ names }: { names: readonly string[] }): boolean => names.length === 0;
  const bare = glosses
    .filter(isStatement)
    .reduce((text, { asked }) => text.replace(asked, " "), fold(asking));
  const renamed = glosses
    .filter(({ inputs }) => inputs.length === 0)
    .flatMap(({ asked, names }) => names.map((name) => bare.replace(asked, name)));
  const words = keywords(asking, language);
  const statements = glossesOf(question).flatMap((gloss) => (isStatement(gloss) ? gloss.statements : []));
  const framing = words.filter((word) => FRAMING.has(fold(word)) || weightOfWord(word) < 1);
  return {
    wordings: [bare, ...renamed].map((text) => timelessTerms(text, language)),
    optional: new Set(termsOf([...framing, ...subjectsOf(asking, words, sources)].join(" "), language)),
    abbreviations: abbreviationsIn(asking),

    period: periodOf(asking, language),
    statements,
    language,
  };
}

/** Whose figures they are goes without saying in a table. A name that heads a column or a section is a part's. */
function subjectsOf(question: string, words: readonly string[], sources: readonly Source[]): string[] {
  const inTitles = sources.flatMap(({ title }) => namesOpening(title, question));
  const prose = sources
    .map(({ passage, heading }) => `${heading} ${passage.replace(/^\|.*$/gm, "")}`)
    .join("\n");
  const parts = sources.flatMap(({ passage }) => passage.match(/^\|.*(?=\n\| ---)/gm) ?? []).join(" ");
  const known = ownersIn(question).filter(
    (name) => fold(prose).includes(fold(name)) && !fold(parts).includes(fold(name)),
  );
  return [...inTitles, ...words.filter((word) => known.some((name) => name.includes(word)))];
}

/** The names that stand where a question says whose figures it wants. */
export function ownersIn(question: string): string[] {
  return [...(question.match(OWNER) ?? [])];
}

export function periodOf(text: string, language: string): Period {
  return periodIn(withPlainYears(text), language);
}

/** Without the words for a period, which `periodOf` compares by what they mean. Years stay. */
export function timelessTerms(text: string, language: string): string[] {
  const plain = withPlainYears(text).replace(LENGTH_OF_TIME, " ");
  const undated = plain.replace(DATE, (date, _, at: number) =>
    /\d/.test(plain.slice(at, at + date.length + 2)) ? " " : date,
  );
  const folded = fold(undated.replace(AROUND_DATES, " ")).replace(/\bnon-/g, "non");
  return [...new Set([...termsOf(folded, language), ...(folded.match(TELLING) ?? [])])];
}

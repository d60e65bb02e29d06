import { LIMITS } from "../limits.js";
import { detectLanguage } from "../text/language.js";
import { type Sentence, splitSentences } from "../text/sentences.js";
import { termsOf } from "../text/terms.js";
import { addressesModel, isDisowned } from "./assertions.js";
import type { Comparison } from "./differences/difference.js";
import type { ClaimToCheck } from "./extract.js";
import { type Span, wordingOf } from "./quote.js";
import { readStatement, type Statement } from "./statement.js";

/** A sentence of the evidence. */
export interface Line extends Sentence {
  /** The number of its passage, from 1. */
  source: number;
  language: string;
  terms: ReadonlySet<string>;
  /** Whether its passage stands behind it: it is no question, and is not called false. */
  isAsserted: boolean;
}

export interface Match {
  line: Line;
  /** The share of the claim that the line holds, rare words counting most. */
  score: number;
}

/** How many of the best matching sentences serve as context, beside the quote's neighbours. */
const CONTEXT_MATCHES = 6;

/** The passages that claims are checked against, indexed by sentence. Orders to a model are left out. */
export class Evidence {
  readonly lines: readonly Line[];
  readonly #linesWith = new Map<string, number>();
  readonly #statements = new Map<Line, Statement>();
  readonly #matches = new Map<ClaimToCheck, Match[]>();

  constructor(readonly passages: readonly string[]) {
    this.lines = passages.flatMap((passage, index) => linesOf(passage, index + 1));
    for (const term of this.lines.flatMap(({ terms }) => [...terms])) {
      this.#linesWith.set(term, (this.#linesWith.get(term) ?? 0) + 1);
    }
  }

  /** Every sentence, the most like the claim first; among equals, those that it cites. */
  matches(claim: ClaimToCheck): Match[] {
    const matches = this.#matches.get(claim) ?? this.#rank(claim);
    this.#matches.set(claim, matches);
    return matches;
  }

  /** A sentence that is the claim word for word. */
  verbatim(claim: ClaimToCheck): Line | undefined {
    const wording = wordingOf(claim.text);
    const [best] = this.matches(claim);
    return this.matches(claim).find(
      ({ line, score }) =>
        wording && score === best?.score && line.isAsserted && wordingOf(line.text) === wording,
    )?.line;
  }

  /** The sentences that a part of a passage touches. */
  linesAt(source: number, { start, end }: Span): Line[] {
    return this.lines.filter((line) => line.source === source && line.start < end && line.end > start);
  }

  /** The sentences on each side of `lines`, in their passage. */
  around(lines: readonly Line[]): Line[] {
    return lines
      .flatMap((line) => [-1, 1].map((step) => this.lines[this.lines.indexOf(line) + step]))
      .filter(
        (line): line is Line =>
          line !== undefined && line.source === lines[0]?.source && !lines.includes(line),
      );
  }

  /** Sets a claim against consecutive sentences of one passage. */
  compare(claim: ClaimToCheck, lines: readonly [Line, ...Line[]]): Comparison {
    const [first] = lines;
    const matching = this.matches(claim)
      .filter(({ line, score }) => score > 0 && line.isAsserted && !lines.includes(line))
      .filter(
        ({ line }) =>
          line.source === first.source || claim.cited.length === 0 || claim.cited.includes(line.source),
      )
      .slice(0, CONTEXT_MATCHES);
    const context = new Set([...this.around(lines), ...matching.map(({ line }) => line)]);
    return {
      claim: readStatement(claim.text, detectLanguage(claim.text, first.language)),
      quoted:
        lines.length === 1
          ? this.#read(first)
          : readStatement(lines.map(({ text }) => text).join(" "), first.language),
      context: [...context].map((line) => this.#read(line)),
      mentions: ({ term }) => this.#linesWith.has(term),
    };
  }

  #rank({ text, cited }: ClaimToCheck): Match[] {
    const languages = new Set(this.lines.map(({ language }) => language));
    const termsIn = new Map(
      [...languages].map((language) => [language, [...new Set(termsOf(text, language))]]),
    );
    const weigh = (terms: readonly string[]): number =>
      terms.reduce(
        (total, term) => total + Math.log(2 + this.lines.length / (this.#linesWith.get(term) ?? 1)),
        0,
      );
    const isCited = ({ line }: Match): number => Number(cited.includes(line.source));
    return this.lines
      .map((line) => {
        const terms = termsIn.get(line.language) ?? [];
        const shared = terms.filter((term) => line.terms.has(term));
        return { line, score: shared.length === 0 ? 0 : weigh(shared) / weigh(terms) };
      })
      .sort((a, b) => b.score - a.score || isCited(b) - isCited(a));
  }

  #read(line: Line): Statement {
    const statement = this.#statements.get(line) ?? readStatement(line.text, line.language);
    this.#statements.set(line, statement);
    return statement;
  }
}

function linesOf(passage: string, source: number): Line[] {
  const language = detectLanguage(passage);
  const sentences = splitSentences(passage).flatMap(cutToSize);
  return sentences.flatMap((sentence, index) => {
    if (addressesModel(sentence.text)) return [];
    const isAsserted = !isDisowned(sentence.text, sentences[index - 1]?.text, sentences[index + 1]?.text);
    return { ...sentence, source, language, isAsserted, terms: new Set(termsOf(sentence.text, language)) };
  });
}

/** Text without full stops would be one endless sentence. */
function cutToSize(sentence: Sentence): Sentence[] {
  if (sentence.text.length <= LIMITS.passageCharacters) return [sentence];
  return Array.from(sentence.text.matchAll(/\S.{0,500}(?=\s|$)|\S.{0,500}/gsu), ({ 0: text, index }) => ({
    text,
    start: sentence.start + index,
    end: sentence.start + index + text.length,
  }));
}

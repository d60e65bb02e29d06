import { LIMITS } from "../contract/limits.js";
import { languageOf } from "../text/dictionary.js";
import { type Sentence, splitSentences } from "../text/sentences.js";
import { termsOf } from "../text/terms.js";
import { bestOf } from "../text/words.js";
import type { Comparison } from "./differences/difference.js";
import type { ClaimToCheck } from "./extract.js";
import { type Span, wordingOf } from "./quote.js";
import { addressesModel, type Stance, stanceOn } from "./reading/assertions.js";
import { readStatement, type Statement } from "./reading/statement.js";

/** A sentence of the evidence. */
export interface Line extends Sentence {
  /** The number of its passage, from 1. */
  source: number;
  language: string;
  terms: ReadonlySet<string>;
  stance: Stance;
}

export interface Match {
  line: Line;
  /** The share of the claim that the line holds, rare words counting most. */
  score: number;
}

/** The context of a quote is the text this near to it, and this many of the best matches elsewhere. */
const CONTEXT_CHARACTERS = LIMITS.passageCharacters;
const CONTEXT_MATCHES = 4;
const COMPLEMENT_LINES = 3;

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
        wording && score === best?.score && line.stance === "asserted" && wordingOf(line.text) === wording,
    )?.line;
  }

  /** The sentences that a part of a passage touches. */
  linesAt(source: number, { start, end }: Span): Line[] {
    return this.lines.filter((line) => line.source === source && line.start < end && line.end > start);
  }

  /** The few sentences that hold the most of a claim that `line` leaves out, the most telling first. */
  complement(claim: ClaimToCheck, line: Line): Line[] {
    const others = this.#eligible(claim, line);
    const chosen: Line[] = [];
    let missing = [...new Set(termsOf(claim.text, line.language))].filter((term) => !line.terms.has(term));
    while (chosen.length < COMPLEMENT_LINES) {
      const gain = ({ terms }: Line): number => this.#weigh(missing.filter((term) => terms.has(term)));
      const next = bestOf(others, gain);
      if (!next || gain(next) === 0) break;
      chosen.push(next);
      missing = missing.filter((term) => !next.terms.has(term));
    }
    return chosen;
  }

  /** Sets a claim against consecutive sentences of one passage. */
  compare(claim: ClaimToCheck, lines: readonly [Line, ...Line[]]): Comparison {
    const [first] = lines;
    const context = new Set([
      ...this.lines.filter(
        ({ source, start }) => source === first.source && Math.abs(start - first.start) < CONTEXT_CHARACTERS,
      ),
      ...this.#eligible(claim, first).slice(0, CONTEXT_MATCHES),
      ...this.complement(claim, first),
    ]);
    return {
      claim: readStatement(claim.text, languageOf(claim.text, first.language)),
      quoted:
        lines.length === 1
          ? this.read(first)
          : readStatement(lines.map(({ text }) => text).join(" "), first.language),
      context: [...context]
        .filter((line) => line.stance === "asserted" && !lines.includes(line))
        .map((line) => this.read(line)),
      mentions: ({ term, text }) =>
        [term, ...termsOf(text, first.language)].some((own) => this.#linesWith.has(own)),
    };
  }

  read(line: Line): Statement {
    const statement = this.#statements.get(line) ?? readStatement(line.text, line.language);
    this.#statements.set(line, statement);
    return statement;
  }

  /** The other sentences that may speak for a claim beside `line`: of its passage, or of any that the claim rests on. */
  #eligible(claim: ClaimToCheck, beside: Line): Line[] {
    const { cited } = claim;
    return this.matches(claim)
      .filter(({ line, score }) => score > 0 && line.stance === "asserted" && line !== beside)
      .map(({ line }) => line)
      .filter(({ source }) => source === beside.source || cited.length === 0 || cited.includes(source));
  }

  #weigh(terms: readonly string[]): number {
    return terms.reduce(
      (total, term) => total + Math.log(2 + this.lines.length / (this.#linesWith.get(term) ?? 1)),
      0,
    );
  }

  #rank({ text, cited }: ClaimToCheck): Match[] {
    const languages = new Set(this.lines.map(({ language }) => language));
    const termsIn = new Map(
      [...languages].map((language) => [language, [...new Set(termsOf(text, language))]]),
    );
    const isCited = ({ line }: Match): number => Number(cited.includes(line.source));
    return this.lines
      .map((line) => {
        const terms = termsIn.get(line.language) ?? [];
        const shared = terms.filter((term) => line.terms.has(term));
        return { line, score: shared.length === 0 ? 0 : this.#weigh(shared) / this.#weigh(terms) };
      })
      .sort((a, b) => b.score - a.score || isCited(b) - isCited(a));
  }
}

function linesOf(passage: string, source: number): Line[] {
  const language = languageOf(passage);
  const sentences = splitSentences(passage).flatMap(cutToSize);
  return sentences.flatMap((sentence, index) => {
    if (addressesModel(sentence.text)) return [];
    const stance = stanceOn(sentence.text, sentences[index - 1]?.text, sentences[index + 1]?.text);
    return { ...sentence, source, language, stance, terms: new Set(termsOf(sentence.text, language)) };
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

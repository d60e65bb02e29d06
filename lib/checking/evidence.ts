import { LIMITS } from "../contract/limits.js";
import { languageOf } from "../text/dictionary.js";
import { type Sentence, splitSentences } from "../text/sentences.js";
import { type Cell, tablesIn } from "../text/table.js";
import { termsOf } from "../text/terms.js";
import { bestOf } from "../text/words.js";
import type { ClaimToCheck } from "./extract.js";
import { type Span, wordingOf } from "./quote.js";
import { addressesModel, type Stance, stanceOn } from "./stance.js";
import { type Mention, readStatement, type Statement } from "./statement.js";
import { type CellValue, valuesOfCell } from "./tables/cells.js";
import { cellsInPlainText } from "./tables/plain-text.js";

/** A sentence of the evidence, or a row of one of its tables. */
export interface Excerpt extends Sentence {
  /** The number of its passage, from 1. */
  source: number;
  language: string;
  terms: ReadonlySet<string>;
  stance: Stance;
  cells: readonly Cell[];
  /** For a row: its table's caption, unit and headings. */
  head?: Excerpt;
}

/** A figure that the evidence gives. */
export type Value = (Mention | CellValue) & { excerpt: Excerpt };

export interface Match {
  excerpt: Excerpt;
  /** The share of the claim that the excerpt holds, rare words counting most. */
  score: number;
}

const MOST_COMPLEMENTS = 3;
/** Figures are looked for in so many excerpts. One that has the claim's very digits ranks high. */
const MOST_SEARCHED = 200;

/** The passages that claims are checked against, indexed by sentence and row. Orders to a model are left out. */
export class Evidence {
  readonly excerpts: readonly Excerpt[];
  readonly #excerptsWith = new Map<string, number>();
  readonly #statements = new Map<Excerpt, Statement>();
  readonly #matches = new WeakMap<ClaimToCheck, Match[]>();
  readonly #titleTerms: ReadonlySet<string>;
  readonly #values = new Map<Excerpt, Value[]>();

  /** `titles` name the passages' documents, which tell whose figures they are and of which year. */
  constructor(
    readonly passages: readonly string[],
    readonly titles: readonly string[] = [],
  ) {
    this.excerpts = passages.flatMap((passage, index) => excerptsOf(passage, index + 1));
    this.#titleTerms = new Set(
      termsOf(titles.join(" ").replace(/(?<=\d)(?=\p{L})|(?<=\p{L})(?=\d)/gu, " "), "en"),
    );
    for (const term of this.excerpts.flatMap(({ terms }) => [...terms])) {
      this.#excerptsWith.set(term, (this.#excerptsWith.get(term) ?? 0) + 1);
    }
  }

  /** The figures that an excerpt asserts. */
  valuesIn(excerpt: Excerpt): Value[] {
    const { cells, language, stance } = excerpt;
    if (stance === "asserted" && !this.#values.has(excerpt)) {
      const { mentions } = cells[0] ? readStatement(cells[0].row, language) : this.read(excerpt);
      const all = [...mentions, ...cells.flatMap((cell) => valuesOfCell(cell, language))];
      this.#values.set(
        excerpt,
        all.map((mention) => ({ ...mention, excerpt })),
      );
    }
    return this.#values.get(excerpt) ?? [];
  }

  /** The figures of `quoted`, and of the excerpts most like the claim. */
  valuesFor(claim: ClaimToCheck, quoted: readonly Excerpt[]): Value[] {
    const near = [
      ...quoted,
      ...this.matches(claim)
        .slice(0, MOST_SEARCHED)
        .map(({ excerpt }) => excerpt),
    ];
    return [...new Set([...near, ...near.flatMap(({ head }) => head ?? [])])].flatMap((excerpt) =>
      this.valuesIn(excerpt),
    );
  }

  has(term: string): boolean {
    return this.#excerptsWith.has(term) || this.#titleTerms.has(term);
  }

  /** A sentence that is the claim word for word. */
  verbatim(claim: ClaimToCheck): Excerpt | undefined {
    const [wording, matches] = [wordingOf(claim.text), this.matches(claim)];
    return matches.find(
      ({ excerpt, score }) =>
        score > 0 &&
        score === matches[0]?.score &&
        excerpt.stance === "asserted" &&
        wordingOf(excerpt.text) === wording,
    )?.excerpt;
  }

  /** Every excerpt, the most like the claim first; among equals, those that it cites. */
  matches(claim: ClaimToCheck): Match[] {
    const matches = this.#matches.get(claim) ?? this.#rank(claim);
    this.#matches.set(claim, matches);
    return matches;
  }

  /** The few excerpts that together hold the most of a claim, the most telling first. */
  bestFor(claim: ClaimToCheck): Excerpt[] {
    const candidates = this.matches(claim).flatMap(({ excerpt, score }) =>
      score > 0 && excerpt.stance === "asserted" ? excerpt : [],
    );
    const chosen: Excerpt[] = [];
    let missing = [...new Set(termsOf(claim.text, candidates[0]?.language ?? "en"))];
    while (chosen.length <= MOST_COMPLEMENTS) {
      const gain = ({ terms }: Excerpt): number => this.#weigh(missing.filter((term) => terms.has(term)));
      const next = bestOf(candidates, gain);
      if (!next || gain(next) === 0) break;
      chosen.push(next);
      missing = missing.filter((term) => !next.terms.has(term));
    }
    return chosen;
  }

  /** The excerpts that a part of a passage touches. */
  at(source: number, { start, end }: Span): Excerpt[] {
    return this.excerpts.filter((each) => each.source === source && each.start < end && each.end > start);
  }

  read(excerpt: Excerpt): Statement {
    const statement = this.#statements.get(excerpt) ?? readStatement(excerpt.text, excerpt.language);
    this.#statements.set(excerpt, statement);
    return statement;
  }

  #weigh(terms: readonly string[]): number {
    return terms.reduce(
      (total, term) => total + Math.log(2 + this.excerpts.length / (this.#excerptsWith.get(term) ?? 1)),
      0,
    );
  }

  #rank({ text, cited }: ClaimToCheck): Match[] {
    const languages = new Set(this.excerpts.map(({ language }) => language));
    const termsIn = new Map(
      [...languages].map((language) => [language, [...new Set(termsOf(text, language))]]),
    );
    const isCited = ({ excerpt }: Match): number => Number(cited.includes(excerpt.source));
    return this.excerpts
      .map((excerpt) => {
        const terms = termsIn.get(excerpt.language) ?? [];
        const shared = terms.filter((term) => excerpt.terms.has(term));
        return { excerpt, score: shared.length === 0 ? 0 : this.#weigh(shared) / this.#weigh(terms) };
      })
      .sort((a, b) => b.score - a.score || isCited(b) - isCited(a));
  }
}

function excerptsOf(passage: string, source: number): Excerpt[] {
  const language = languageOf(passage);
  const excerptAt = ({ start, end }: Span, cells: Cell[] = [], head?: Excerpt): Excerpt => {
    const text = passage.slice(start, end);
    const terms = new Set(termsOf([text, ...cells.map(({ column }) => column)].join(" "), language));
    return { text, start, end, source, language, terms, stance: "asserted", cells, head };
  };
  const rowsOf = (cells: readonly Cell[], head?: Excerpt): Excerpt[] => {
    const rows = new Map<Span, Cell[]>();
    for (const cell of cells) rows.set(cell.line, [...(rows.get(cell.line) ?? []), cell]);
    return [...rows].map(([line, own]) => excerptAt(line, own, head));
  };

  const ruled = tablesIn(passage).flatMap(({ start, end, lines, cells }) => {
    const head = excerptAt({
      start,
      end: start + passage.slice(start, lines[0]?.start ?? end).trimEnd().length,
    });
    const labels = lines.filter((line) => !cells.some((cell) => cell.line === line));
    return [head, ...labels.map((line) => excerptAt(line, [], head)), ...rowsOf(cells, head)];
  });
  const rows = [...ruled, ...rowsOf(cellsInPlainText(without(ruled, passage)))];
  const sentences = splitSentences(without(rows, passage)).flatMap(cutToSize);
  const prose = sentences.map((sentence, index) => ({
    ...excerptAt(sentence),
    stance: stanceOn(sentence.text, sentences[index - 1]?.text, sentences[index + 1]?.text),
  }));
  return [...rows, ...prose].filter(({ text }) => !addressesModel(text)).sort((a, b) => a.start - b.start);
}

/** Keeps every offset. */
function without(spans: readonly Span[], text: string): string {
  const characters = text.split("");
  for (const { start, end } of spans) characters.fill("\n", start, end);
  return characters.join("");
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

import type { Source } from "../../contract/research.js";
import { glossesOf } from "../../retrieval/glossary.js";
import { askingPartOf } from "../../retrieval/query.js";
import { originOf } from "../../retrieval/select.js";
import { yearsIn } from "../../retrieval/steering.js";

import { tablesIn } from "../../text/table.js";
import { kindAskedFor } from "./answer-kind.js";
import { type CellMatch, matchCells } from "./cell-match.js";
import { type CellQuestion, cellQuestionOf, ownersIn } from "./cell-question.js";
import { describeCells } from "./cell-text.js";
import type { Quote } from "./quotes.js";

/** An answer from the cells of tables. */
export interface CellAnswer {
  quotes: Quote[];
  /** From 0 to 1. Low where the cells are rivals, or only go into the figure that was asked for. */
  answered: number;
}

const GOOD_FIT = 0.8;
/** Cells whose scores are closer than this cannot be told apart. */
const TIE = 0.005;
const LATEST = 0.02;
const LONGEST = 0.02;
const LARGEST = 0.01;
const RESTATED = 0.04;
const MOST_RIVALS = 3;
const NOT_SETTLED = 0.4;
const COMPARING =
  /\b(?:chang|gr[eo]w|increas|decreas|declin|drop|rise|rose|f[ae]ll|differ|compar|averag|improv|sum)\w*|\byear[- ]over[- ]year\b|\brate\b/gi;

/** Null when the question names no cell of its sources. */
export function cellAnswerOf(
  question: string,
  language: string,
  sources: readonly Source[],
): CellAnswer | null {
  const documents = [...new Set(sources.map(originOf))]
    .map((origin) => sources.filter((source) => originOf(source) === origin))
    .map((own) => ({
      own,
      tables: own.flatMap((source) => tablesIn(source.passage).map((table) => ({ table, source }))),
    }))
    .filter(({ tables }) => tables.length > 0);
  if (documents.length === 0 || kindAskedFor(question) === "reason") return null;
  const { period } = cellQuestionOf(question, language, []);
  // Read anew for each document, since one company's name goes without saying only in its own report.
  const find = (text: string): CellMatch[][] =>
    (period.years.length > 1 ? period.years.map((year) => [year]) : [period.years]).map((years) =>
      likeliest(
        documents.flatMap(({ own, tables }) => {
          const asked = inYears({ ...cellQuestionOf(text, language, own), period }, years);
          return tables.flatMap(({ table, source }) => matchCells(asked, table, source));
        }),
      ),
    );
  const answer = (cells: readonly CellMatch[], answered: number): CellAnswer => ({
    quotes: cells.map((match) => quoteOf(match, language)),
    answered,
  });

  const direct = find(question);
  if (direct.every((cells) => cells.length > 0)) {
    const isSettled = direct.every((cells) => cells.length === 1);
    return answer(direct.flat(), isSettled ? Math.min(...direct.flat().map(({ fit }) => fit)) : NOT_SETTLED);
  }
  const inputs = inputsOf(question)
    .flatMap(find)
    .flatMap((cells) => cells.slice(0, 1));
  return inputs.length > 0 ? answer(inputs, NOT_SETTLED) : null;
}

function inYears(question: CellQuestion, years: number[]): CellQuestion {
  const isOtherYear = (term: string): boolean =>
    question.period.years.includes(Number(term)) && !years.includes(Number(term));
  return {
    ...question,
    period: { ...question.period, years },
    wordings: question.wordings.map((terms) => terms.filter((term) => !isOtherYear(term))),
  };
}

/** For a ratio or a change that no table gives: questions for the cells that it would be worked out from. */
function inputsOf(question: string): string[] {
  const asking = askingPartOf(question);
  const ratio = glossesOf(asking).find(({ inputs }) => inputs.length > 0);
  if (!ratio) return asking.search(COMPARING) < 0 ? [] : [asking.replace(COMPARING, " ")];
  const owners = ownersIn(asking).map((name) => `${name}'s`);
  return ratio.inputs.map(([name]) => [...owners, name, ...yearsIn(asking)].join(" "));
}

/** The cell that is meant, or the rivals that give different values and cannot be told apart. */
function likeliest(matches: readonly CellMatch[]): CellMatch[] {
  const fitting = matches.filter(({ fit }) => fit >= GOOD_FIT);
  const measures: [number, (match: CellMatch) => number][] = [
    [LATEST, ({ period }) => Math.max(0, ...period.years) + (period.month ?? 0) / 100],
    [LONGEST, ({ period }) => period.months ?? 12],
  ];
  const most = measures.map(([, measure]) => Math.max(...fitting.map(measure)));
  const scored = fitting
    .map((match) => {
      const bonus = measures.reduce(
        (sum, [worth, measure], at) => sum + (measure(match) === most[at] ? worth : 0),
        0,
      );
      return {
        match,
        score:
          match.fit +
          match.preference +
          bonus +
          (isWholeOf(match, fitting) ? LARGEST : 0) -
          (isRestated(match, fitting) ? RESTATED : 0),
      };
    })
    .sort((a, b) => b.score - a.score);
  const tied = scored.filter(({ score }) => score > (scored[0]?.score ?? 0) - TIE).map(({ match }) => match);
  return tied
    .filter((match, index) => tied.findIndex((other) => digitsOf(other) === digitsOf(match)) === index)
    .slice(0, MOST_RIVALS);
}

/** A report gives one line for the whole and for each of its parts, in tables of their own. The whole is the largest. */
function isWholeOf(match: CellMatch, all: readonly CellMatch[]): boolean {
  const others = all.filter(
    ({ table, source }) => table !== match.table && source.documentId === match.source.documentId,
  );
  return others.length > 0 && others.every((other) => Number(digitsOf(other)) <= Number(digitsOf(match)));
}

/** The notes may repeat a statement for a subsidiary. The company's own comes first. */
function isRestated({ statement, source, preference }: CellMatch, all: readonly CellMatch[]): boolean {
  const isEarlier = ({ documentId, page = 0 }: Source): boolean =>
    documentId === source.documentId && page < (source.page ?? 0) - 1;
  return (
    statement >= 0 &&
    all.some(
      (other) => other.statement === statement && other.preference >= preference && isEarlier(other.source),
    )
  );
}

function digitsOf({ cell }: CellMatch): string {
  return /\p{L}/u.test(cell.text) ? cell.text : cell.text.replace(/[^\d.]/g, "");
}

function quoteOf({ cell, table, source }: CellMatch, language: string): Quote {
  return {
    text: describeCells([cell], table, language),
    source,
    language,
    position: 0,
    ...cell.line,
    isRow: true,
  };
}

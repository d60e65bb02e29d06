import type { Period } from "../../checking/figures/period.js";
import type { Source } from "../../contract/research.js";
import { statementTitled } from "../../retrieval/glossary.js";
import { initialsOf, labelOf, ownLabel, titleOf } from "../../retrieval/index-terms.js";
import type { Cell, FoundTable } from "../../text/table.js";
import { termsOf } from "../../text/terms.js";
import { shareIn } from "../../text/words.js";
import { type CellQuestion, periodOf, timelessTerms } from "./cell-question.js";

export interface CellMatch {
  cell: Cell;
  table: FoundTable;
  source: Source;
  /** From 0 to 1: how fully the question names the cell, and the cell has all that the question names. */
  fit: number;
  /** A little more for the cell that is likelier meant, among those that fit alike. */
  preference: number;
  period: Period;
  /** Which main statement it is in, or -1. */
  statement: number;
}

/** What a cell is called, in terms. */
interface Names {
  /** Each is enough to name its row: the label or, in a record, another field. */
  keys: string[][];
  heading: string[];
  /** All else that a question may say of it. */
  around: string[];
}

/** What follows these in a label describes the row, and is not its name. */
const ASIDE =
  /\([^()]*\)|(?:,|\s?[–—]+)\s?(?:net|including|excluding|less|at (?:cost|fair)|\p{Sc})(?![\p{L}-]).*$/giu;
const ALTERNATIVE = /(\p{L}+(?: (?:by|for|from|in))?)[ /]+\(([^()]+)\)/gu;
const UNIT_WORDS = /\([^()]*\)|\b(?:thousand|million|billion)s?\b/gi;
const YEAR = /^(?:19|20)\d\d$/;
/** "Revenue" asks for "Total net revenue", unless there is a row of that very name. */
const GOES_UNSAID = new Set(termsOf("total consolidated net expense", "en"));
const UNSAID_WEIGHT = 0.15;

/** What is kept of a cell's fit. */
const KEPT = { underOtherName: 0.97, perUnaskedHeading: 0.6, ofOtherKind: 0.7, forPartOfYear: 0.75 };
/** A statement goes before a note, and the statement of income before the others. An amount goes before its share. */
const PREFERENCE = {
  statement: 0.1,
  consolidated: 0.05,
  laterStatement: -0.025,
  wholeLabel: 0.06,
  unaskedGroup: -0.01,
  percentage: -0.03,
};

/** The cells of a table that the question may mean. */
export function matchCells(question: CellQuestion, table: FoundTable, source: Source): CellMatch[] {
  const { language, statements } = question;
  const terms = (text: string): string[] => timelessTerms(text, language);
  const [corner = "", ...columns] = table.columns;
  const headings = new Map(columns.map((column) => [column, terms(column.replace(UNIT_WORDS, " "))]));
  const ofTable = terms(`${table.caption} ${corner} ${labelOf(source)}`).filter((term) => !YEAR.test(term));
  const title = titleOf(table, source.heading);
  const statement = statementTitled(title);
  const ofStatement =
    statement < 0
      ? 0
      : PREFERENCE.statement +
        statement * PREFERENCE.laterStatement +
        (/consolidated/i.test(title) ? PREFERENCE.consolidated : 0);
  const abbreviated = [...table.rows.map(([label = ""]) => ownLabel(label)), ...columns];
  const wordings = question.wordings.flatMap((wording) => [
    wording,
    ...spelledOut(wording, question, abbreviated),
  ]);
  const asked = wordings.flat();

  return table.lines.flatMap((line) => {
    const row = table.cells.filter((cell) => cell.line.start === line.start);
    const label = row[0]?.row ?? "";
    const name = nameOfRow(label, asked, terms);
    const fields = row
      .map((cell) => ({ cell, terms: terms(cell.text) }))
      .filter((field) => shareIn(field.terms, asked) > 0);
    if (shareIn(name, asked) === 0 && fields.length === 0) return [];
    const group = terms(label.slice(0, -ownLabel(label).length));
    // A line may be given again for each share, under the same name.
    const isPerUnit = group.includes("per") && !asked.includes("per");
    const isOtherKind = isPerUnit || (statements.length > 0 && !statements.includes(statement));

    return row.flatMap((cell) => {
      const heading = headings.get(cell.column) ?? [];
      const others = fields.filter(
        (field) => field.cell !== cell && heading.some((term) => !YEAR.test(term)),
      );
      // "Adjusted EBITDA and EBIT" names one row for two columns.
      const isOfOtherColumn = (term: string): boolean =>
        !heading.includes(term) && [...headings.values()].some((other) => other.includes(term));
      const names = {
        keys: [name.filter((term) => !isOfOtherColumn(term)), ...others.map((field) => field.terms)],
        heading,
        around: [
          ...ofTable,
          ...terms(
            [label, cell.column, ...others.map((field) => `${field.cell.column} ${field.cell.text}`)].join(
              " ",
            ),
          ),
        ],
      };
      const fits = wordings.map(
        (wording, index) => fitOf(wording, names, question) * (index > 0 ? KEPT.underOtherName : 1),
      );
      if (Math.max(...fits) < KEPT.perUnaskedHeading) return [];
      const period = periodOf(`${cell.column} ${corner} ${label.replace(ASIDE, " ")}`, language);
      const fit =
        Math.max(...fits) * periodFit(question.period, period) * (isOtherKind ? KEPT.ofOtherKind : 1);
      const preference =
        ofStatement +
        PREFERENCE.wholeLabel * shareIn(wordings[0] ?? [], terms(ownLabel(label))) +
        (group.some((term) => !asked.includes(term)) ? PREFERENCE.unaskedGroup : 0) +
        (cell.text.includes("%") ? PREFERENCE.percentage : 0);
      return { cell, table, source, fit, preference, period, statement };
    });
  });
}

/** In "provided by (used in)", the words in brackets stand for those before them. */
function nameOfRow(label: string, asked: readonly string[], terms: (text: string) => string[]): string[] {
  const replaced = [...label.matchAll(ALTERNATIVE)].flatMap(([, usual = "", other = ""]) =>
    shareIn(terms(other), asked) === 1 ? terms(usual) : [],
  );
  return terms(ownLabel(label).replace(ASIDE, " ")).filter(
    (term) => asked.includes(term) || !replaced.includes(term),
  );
}

/** The wording again for each of the names that it abbreviates, with that name written out. */
function spelledOut(
  wording: readonly string[],
  { abbreviations, language }: CellQuestion,
  names: readonly string[],
): string[][] {
  return abbreviations.flatMap((short) =>
    names
      .filter((name) => initialsOf(name).includes(short))
      .map((name) => [...wording.filter((term) => !short.includes(term)), ...timelessTerms(name, language)]),
  );
}

function fitOf(
  asked: readonly string[],
  { keys, heading, around }: Names,
  { optional, period }: CellQuestion,
): number {
  // Without a year in the question, any year will do.
  const needed = (terms: readonly string[]): string[] =>
    terms.filter((term) => period.years.length > 0 || !YEAR.test(term));
  const found = weightedShare(
    asked.filter((term) => !optional.has(term)),
    around,
  );
  const named = Math.max(...keys.map((key) => weightedShare(needed(key), asked)));
  const unasked = needed(heading).filter((term) => !asked.includes(term) && !GOES_UNSAID.has(term));
  const hasYears = asked.every((term) => !YEAR.test(term) || around.includes(term));
  return hasYears ? found ** 2 * named * KEPT.perUnaskedHeading ** unasked.length : 0;
}

function weightedShare(terms: readonly string[], among: readonly string[]): number {
  const weightOf = (some: readonly string[]): number =>
    some.reduce((sum, term) => sum + (GOES_UNSAID.has(term) ? UNSAID_WEIGHT : 1), 0);
  return terms.length === 0 ? 0 : weightOf(terms.filter((term) => among.includes(term))) / weightOf(terms);
}

/** 0 for a cell of another month or length of time. A quarter is no answer for its year, nor a year for its quarter. */
function periodFit(asked: Period, own: Period): number {
  const differ = (part: "month" | "months"): boolean =>
    !!asked[part] && !!own[part] && asked[part] !== own[part];
  if (differ("month") || differ("months")) return 0;
  const isPart = ({ months = 12 }: Period): boolean => months < 12;
  const isWholeYear = ({ years, month, months }: Period): boolean => years.length > 0 && !month && !months;
  return (isPart(asked) && isWholeYear(own)) || (isPart(own) && isWholeYear(asked)) ? KEPT.forPartOfYear : 1;
}

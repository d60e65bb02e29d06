import { type FoundTable, tablesIn } from "../text/table.js";
import { termsOf } from "../text/terms.js";
import { fold, wordsOf } from "../text/words.js";
import { statementTitled } from "./glossary.js";

export interface Titled {
  title: string;
  heading?: string;
}

/**
 * Besides its words, a passage is indexed under these, which a query can ask for by themselves. A `line` is a
 * row of one of the main financial statements, which is where a figure is looked up first.
 */
export type Field = "row" | "line" | "statement" | "heading" | "caption" | "initials" | "id";

const ROOT_LETTERS = 5;
/** A longer label or title is found well enough by its words. */
export const LONGEST_NAME = 8;
const LONGEST_TITLE = 14;
const MOST_INITIALS = 5;
const COMPOUND_ID = /(?<![\w-])[a-z\d]{1,20}(?:[-/_][a-z\d]{1,20}){1,5}/gi;

/** What a passage is indexed under, and its length. A table is no longer for its figures. */
export function analysePassage(
  passage: Titled & { text: string },
  language: string,
): { terms: string[]; length: number } {
  const { text, heading = "" } = passage;
  const words = indexTerms(`${labelOf(passage)}\n${text}`, language);
  const tables = tablesIn(text);
  const nearest = heading.split(" › ").slice(-2);
  const labelsOf = (some: readonly FoundTable[]): string[] =>
    some.flatMap(({ rows }) => rows.map(([label = ""]) => ownLabel(label)));
  const namesOf = (some: readonly FoundTable[]): string[] =>
    labelsOf(some).flatMap((label) => nameOf(label, language) ?? []);
  const titles = tables.map((table) => titleOf(table, heading));
  const statements = titles.map(statementTitled);
  const fields: [Field, string[]][] = [
    ["row", namesOf(tables)],
    ["line", namesOf(tables.filter((_, at) => statements[at] !== -1))],
    ["statement", statements.filter((index) => index >= 0).map(String)],
    ["heading", nearest.flatMap((title) => titleTerms(title, language))],
    ["caption", titles.flatMap((title) => titleTerms(title, language))],
    [
      "initials",
      [...labelsOf(tables), ...nearest, ...tables.flatMap(({ columns }) => columns)].flatMap(initialsOf),
    ],
    ["id", idsIn(text)],
  ];
  const named = fields.flatMap(([field, terms]) =>
    [...new Set(terms)].map((term) => fieldTerm(field, term, language)),
  );
  const figures = tables.length > 0 ? words.filter((term) => /:\d/.test(term)).length : 0;
  return { terms: [...words, ...named], length: words.length - figures };
}

/** Each of a text's terms, and the root of each long one. */
export function indexTerms(text: string, language: string): string[] {
  const terms = termsOf(text, language);
  return [...terms, ...rootsOf(terms)].map((term) => tagged(term, language));
}

/** A term's first letters match what a stemmer misses: compounds, derived words and slips at the end. */
export function rootsOf(terms: readonly string[]): string[] {
  return terms
    .filter((term) => term.length >= ROOT_LETTERS && !/[\d\ud800-\udfff]/.test(term))
    .map((term) => `${term.slice(0, ROOT_LETTERS)}*`);
}

/** A term carries its language, so that the German "Gift" never matches the English "gift". */
export function tagged(term: string, language: string): string {
  return `${language}:${term}`;
}

export function fieldTerm(field: Field, term: string, language: string): string {
  return tagged(`${field}=${term}`, language);
}

/** The words that say what a passage is about without being in it: its title and heading. */
export function labelOf({ title, heading = "" }: Titled): string {
  return `${title.replace(/(?<=\S)\.[a-z]{2,4}$|\.markdown$/i, "")}\n${heading}`;
}

/** A table's caption, unless that is a sentence or missing: then the heading that it stands under. */
export function titleOf({ caption }: FoundTable, heading = ""): string {
  return caption && !/[.:]$/.test(caption) ? caption : (heading.split(" › ").at(-1) ?? "");
}

/** "Basic" in "Earnings per share: Basic". */
export function ownLabel(label: string): string {
  return label.replace(/^.*: (?!\d|[^(]*\))/, "");
}

/** A row's label as one term, without its asides: "Net income (loss)" is asked for as "net income". */
export function nameOf(label: string, language: string): string | undefined {
  const terms = termsOf(label.replace(/\([^()]*\)|, net\b.*$|^total /gi, " "), language);
  const isName = terms.length > 0 && terms.length <= LONGEST_NAME && !terms.every((term) => /\d/.test(term));
  return isName ? terms.join(" ") : undefined;
}

function titleTerms(title: string, language: string): string[] {
  const terms = termsOf(title, language);
  return terms.length > LONGEST_TITLE || /[.:]$/.test(title) ? [] : [...terms, ...pairsOf(terms)];
}

/** Neighbours in either order, since an income statement is a statement of income. */
export function pairsOf(terms: readonly string[]): string[] {
  return terms.slice(1).map((term, index) => [terms[index], term].sort().join(" "));
}

/** How a name might be abbreviated: "Selling, general and administrative expenses" as "sga" or "sgae". */
export function initialsOf(name: string): string[] {
  const words = wordsOf(fold(name)).filter((word) => /^[a-z]/.test(word) && word !== "and");
  const spellings = [words, words.filter((word) => !/^(?:of|on|to|for|the|in)$/.test(word))];
  return spellings.flatMap((spelling) => {
    const initials = spelling.map((word) => word.charAt(0)).join("");
    return [initials, initials.slice(0, -1)].filter(({ length }) => length > 1 && length <= MOST_INITIALS);
  });
}

/** Such as "INV-2023-0042", each part of which may be common. */
export function idsIn(text: string): string[] {
  return (text.match(COMPOUND_ID) ?? []).filter((id) => /\d/.test(id)).map((id) => id.toLowerCase());
}

/** What a model of meaning is shown of a passage. Figures tell it nothing, and would use up its window. */
export function gistOf(text: string): string {
  const wordsOfTable = ({ caption, columns, rows }: FoundTable): string => {
    const cells = [caption, ...rows.flat(), ...columns].filter((cell) => /\p{L}{2}/u.test(cell));
    return [...new Set(cells)].join("; ");
  };
  return tablesIn(text).reduceRight(
    (rest, table) => rest.slice(0, table.start) + wordsOfTable(table) + rest.slice(table.end),
    text,
  );
}

/** A passage without its tables, whose names and codes would pass for any language. */
export function proseOf(text: string): string {
  return tablesIn(text)
    .reduceRight((rest, { start, end }) => rest.slice(0, start) + rest.slice(end), text)
    .trim();
}

export function isInField(field: Field, term: string): boolean {
  return term.includes(`:${field}=`);
}

import { termsOf } from "../text/terms.js";
import { fold, wordsOf } from "../text/words.js";
import { labelOf } from "./index-terms.js";

/** Which documents a question points at. */
export interface Steering {
  /** By id, what the scores of a document's passages are multiplied by. */
  factors: ReadonlyMap<string, number>;
  /** The question's words that name a document, folded. They say nothing about where in it to look. */
  names: ReadonlySet<string>;
}

const NOT_NAMED = 0.25;
const OTHER_YEAR = 0.75;

/** A document is named by its whole file name, or by a name that opens it: "Best Buy" for BESTBUY_2023.pdf. */
export function steeringOf(question: string, documents: readonly { id: string; title: string }[]): Steering {
  const years = yearsIn(question);
  const named = documents.map(({ id, title }) => {
    const isInFull = /\.\w{2,8}$/.test(title) && fold(question).includes(fold(title));
    const names = isInFull ? wordsOf(fold(title)) : namesOpening(title, question);
    const isOfYear = years.some((year) => title.includes(year));
    return { id, names, fit: isInFull ? 3 : Math.sign(names.length) * (isOfYear ? 2 : 1) };
  });
  const best = Math.max(0, ...named.map(({ fit }) => fit));
  const factorOf = (fit: number): number => (fit === best ? 1 : fit > 0 && best < 3 ? OTHER_YEAR : NOT_NAMED);
  return {
    factors: new Map(named.map(({ id, fit }) => [id, factorOf(fit)])),
    names: new Set(named.flatMap(({ names }) => names)),
  };
}

/** The capitalised words of a question, up to three in a row, that spell the start of a title. */
export function namesOpening(title: string, question: string): string[] {
  const titleWords = wordsOf(fold(labelOf({ title })));
  const openings = [1, 2, 3].map((count) => titleWords.slice(0, count).join(""));
  const words = wordsOf(question).map((word) => word.replace(/['’]s$/i, ""));
  const runs = words.flatMap((_, start) => [3, 2, 1].map((count) => words.slice(start, start + count)));
  const found = runs.find(
    (run) =>
      run.every((word) => /^\p{Lu}/u.test(word)) &&
      termsOf(run.join(" "), "en").length > 0 &&
      openings.includes(fold(run.join(""))),
  );
  return found?.map(fold) ?? [];
}

/** "FY22", "FY2022" and "Q2'2022" with the year as a word of its own, as tables print it. */
export function withPlainYears(question: string): string {
  return question
    .replace(/\b(FY|CY)\s?['’]?(\d\d)\b/gi, "$1 20$2")
    .replace(/\b(FY|CY|[QH][1-4])['’]?(?=(?:19|20)\d\d(?!\d))/gi, "$1 ")
    .replace(/(?<=\b(?:19|20)\d\d)(?=Q[1-4]\b)/gi, " ")
    .replace(/\bFY\b/gi, "fiscal");
}

export function yearsIn(text: string): string[] {
  return [...new Set(withPlainYears(text).match(/(?<![\d,.$])\b(?:19|20)\d\d\b(?![,.]\d)/g))];
}

/** For a model of meaning, which would be drawn to every passage that repeats the name. */
export function withoutNames(question: string, { names }: Steering): string {
  const rest = question.replace(/\p{Lu}[\p{L}\d]*(?:['’]s)? ?/gu, (word) =>
    names.has(fold(word.trim()).replace(/'s$/, "")) ? "" : word,
  );
  return wordsOf(rest).length > 2 ? rest : question;
}

import { isDictionaryWord } from "../../text/dictionary.js";
import { termsOf } from "../../text/terms.js";
import { fold, isUnspaced, wordSet } from "../../text/words.js";
import type { Figure } from "../figures/figure.js";
import { figuresIn, withoutFigures } from "../figures/read.js";
import type { Span } from "../quote.js";

export interface Word extends Span {
  text: string;
  folded: string;
  /** What it is matched by. Empty for a function word. */
  term: string;
  /** The number of the clause that it stands in. */
  clause: number;
  /** The punctuation between it and the word before. */
  gap: string;
  isName: boolean;
  /** Set where the word is a figure, such as "1.2 million euros". */
  figure?: Figure;
}

/** A text, taken apart for comparison. */
export interface Statement {
  text: string;
  language: string;
  words: Word[];
  terms: ReadonlySet<string>;
}

const WORD = /(?:\p{Lu}\.){2,5}|[\p{L}\p{M}]+(?:['’]\p{L}+)?(?:\+\+|#)?/gu;
const CLAUSE_MARK = /[,;:()|—。、!?\n]|\.\s|\s[-–]+\s/;
const CONJUNCTIONS = wordSet(`and but while whereas whilst although though yet because which who whose unlike
  versus vs und aber wahrend sondern y pero mientras et mais tandis 但 但是 而`);
/** Stop lists drop these, yet a claim can turn on them. */
const TELLING = wordSet("all every only most more few before after above below against");
const NOT_TELLING =
  wordSet(`can could may might must shall should will would however therefore thus additionally
  furthermore moreover including include includes according like well just really actually basically currently now today still already`);

const segmenter = new Intl.Segmenter("zh", { granularity: "word" });

export function readStatement(raw: string, language: string): Statement {
  const text = raw
    .normalize("NFKC")
    .replace(/[\u00ad\u200b]/g, "")
    .replace(/[^\S\n]+/g, " ")
    .replace(/\n(?=\p{Ll}|\d)/gu, " ");
  const figures = figuresIn(text, language);
  const rest = withoutFigures(text, figures);
  const spans: (Span & { figure?: Figure })[] = [
    ...wordSpans(rest),
    ...figures.map((figure) => ({ ...figure, figure })),
  ];
  const words: Word[] = [];
  for (const { start, end, figure } of spans.toSorted((a, b) => a.start - b.start)) {
    const previous = words.at(-1);
    const gap = text.slice(previous?.end ?? 0, start);
    const written = text.slice(start, end);
    const folded = fold(written).replaceAll(".", "");
    const term = figure ? figureTerm(figure) : termOf(written, folded, language);
    const opensClause =
      (CLAUSE_MARK.test(gap) && !(figure && previous?.figure?.kind === "day")) || CONJUNCTIONS.has(folded);
    const opensSentence = !previous || /[.!?:|\n]/.test(gap);
    const isName = !figure && term !== "" && looksLikeName(written, opensSentence, language);
    const clause = (previous?.clause ?? 0) + (opensClause ? 1 : 0);
    words.push({ text: written, folded, term, start, end, clause, gap, isName, figure });
  }
  return { text, language, words: withOpeningNames(words), terms: new Set(termsIn(words)) };
}

export function termsIn(words: readonly Word[]): string[] {
  return words.map(({ term }) => term).filter(Boolean);
}

export function clausesOf({ words }: Statement): Word[][] {
  const clauses: Word[][] = [];
  for (const word of words) {
    if (clauses.at(-1)?.[0]?.clause === word.clause) clauses.at(-1)?.push(word);
    else clauses.push([word]);
  }
  return clauses;
}

/** The other words of a word's clause. */
export function clauseAround(word: Word, { words }: Statement): Word[] {
  return words.filter((other) => other.clause === word.clause && other !== word);
}

/** The nearest words with a term on each side of a run of words. */
export function neighbours(run: readonly Word[], { words }: Statement): { before?: Word; after?: Word } {
  const [start = 0, end = 0] = [run[0]?.start, run.at(-1)?.end];
  return {
    before: words.findLast((word) => word.term && word.end <= start),
    after: words.find((word) => word.term && word.start >= end),
  };
}

function wordSpans(text: string): Span[] {
  return [...text.matchAll(WORD)].flatMap(({ 0: run, index: start }) => {
    if (/^[ -~]+$/.test(run) || ![...run].some(isUnspaced)) return { start, end: start + run.length };
    return Array.from(segmenter.segment(run), ({ segment, index }) => ({
      start: start + index,
      end: start + index + segment.length,
    }));
  });
}

function termOf(written: string, folded: string, language: string): string {
  if (language === "en" && TELLING.has(folded)) return folded;
  if (CONJUNCTIONS.has(folded) || (language === "en" && NOT_TELLING.has(folded))) return "";
  return termsOf(written.replaceAll(".", ""), language).join("");
}

function figureTerm({ kind, values: [value = 0], unit }: Figure): string {
  return `${kind === "month" ? "month" : "#"}${Number((value * (unit?.size ?? 1)).toPrecision(12))}`;
}

function looksLikeName(word: string, opensSentence: boolean, language: string): boolean {
  if (/.\p{Lu}/u.test(word)) return true;
  // German gives every noun a capital.
  if (!/^\p{Lu}/u.test(word) || language === "de") return false;
  return !opensSentence || (language === "en" && !isDictionaryWord(word));
}

/** The capital of "New" in "New York is large" is a name's too. */
function withOpeningNames(words: readonly Word[]): Word[] {
  return words.map((word, index) => {
    const next = words[index + 1];
    const opensName =
      word.term && !word.figure && /^\p{Lu}/u.test(word.text) && next?.isName && next.gap === " ";
    return opensName && !TELLING.has(word.folded) ? { ...word, isName: true } : word;
  });
}

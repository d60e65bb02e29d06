import type { Draft } from "../../contract/research.js";
import { likeness } from "../../retrieval/statements.js";
import { CITATION, withoutCitations } from "../../text/citations.js";
import { wordsOf } from "../../text/words.js";
import type { Quote } from "./quotes.js";

const ANSWER_CHARACTERS = 600;
const SPOKEN_QUOTES = 3;
const SPOKEN_CHARACTERS = 300;
/** What Markdown would render: emphasis, code, brackets, tags, entities, addresses and a list's number. */
const MARKUP =
  /[\\`[\]]|[*~](?=\S)|(?<=\S)\*|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|<(?=[a-z/!?])|&(?=#?\w{1,30};)|:(?=\/\/)|(?<=\bwww)\.|(?<=^\d{1,9})[.)](?= )/giu;
const UNESCAPED_CITATION = new RegExp(String.raw`(?<!\\)${CITATION.source}`);

/** As many of the quotes as an answer has room for, in the order given, and none twice. */
export function fitting(quotes: readonly Quote[]): Quote[] {
  const taken: Quote[] = [];
  for (const quote of quotes) {
    const isNew = taken.every(({ text }) => text !== quote.text);
    if (isNew && answerOf([...taken, quote]).length <= ANSWER_CHARACTERS) taken.push(quote);
  }
  return taken;
}

export function draftOf(quotes: readonly Quote[]): Draft {
  return { answer: answerOf(quotes), keyFacts: quotes.map(({ text }) => text), spoken: spokenOf(quotes) };
}

/** Finds again the quotes that an answer was made of, by their citations and their words. */
export function quotedIn(answer: string, quotes: readonly Quote[]): Quote[] {
  const parts = answer.split(UNESCAPED_CITATION);
  return parts.flatMap((part, index) => {
    if (index % 2 === 1) return [];
    const words = new Set(wordsOf(part));
    const [best] = quotes
      .filter(({ source }) => source.n === Number(parts[index + 1]))
      .map((quote) => ({ quote, likeness: likeness(words, new Set(wordsOf(quote.text))) }))
      .sort((a, b) => b.likeness - a.likeness);
    return best && best.likeness > 0.5 ? [best.quote] : [];
  });
}

/** Whether an answer holds a cell, as it is described or in its row of the table. */
export function gives(answer: string, cell: Quote): boolean {
  return (
    answer.includes(answerOf([cell])) || answer.includes(cell.source.passage.slice(cell.start, cell.end))
  );
}

export function answerOf(quotes: readonly Quote[]): string {
  return quotes.map(({ text, source }) => `${escaped(text)} [${source.n}]`).join(" ");
}

export function escaped(text: string): string {
  return text.replace(MARKUP, "\\$&");
}

/** The first quote, and those after it while the whole stays short enough to take in by ear. */
function spokenOf(quotes: readonly Quote[]): string {
  const sentences = quotes.slice(0, SPOKEN_QUOTES).map(({ text }) => speakable(text));
  const short = sentences.filter(
    (_, index) => index === 0 || sentences.slice(0, index + 1).join(" ").length <= SPOKEN_CHARACTERS,
  );
  return short.join(" ");
}

function speakable(text: string): string {
  const plain = withoutCitations(text)
    .replace(/ ?https?:\/\/\S*[^\s.,;)]|[*`]/g, "")
    .replace(/;(?: and| or)?\s*$/, "")
    .trim();
  return /[\p{L}\p{N}%]$/u.test(plain) ? `${plain}.` : plain;
}

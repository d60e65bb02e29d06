import { isCheckable } from "../../checking/checkable.js";
import type { Draft, Source } from "../../contract/research.js";
import { originOf } from "../../retrieval/select.js";
import { describePlace } from "../../text/place.js";
import { wordsOf } from "../../text/words.js";
import { answerOf, draftOf, escaped } from "./draft.js";
import { isFragment, type Quote } from "./quotes.js";

/** Shared among the passages, so that a short document is quoted more fully. */
const ALL_CHARACTERS = 1_200;
const LEAST_CHARACTERS = 250;
const MOST_KEY_FACTS = 6;
const LONGEST_HEADING = 70;
const LEAST_WORDS = 4;
const NUMBERING = /^\p{L}+ \d+\p{L}?\. |:$/gu;
const ENDS_A_STATEMENT = /[.!;。！]["”')]?$|; and$/;

/** The opening statements of each passage. Lines of a cover page and rows are quoted only for want of any. */
export function leadingQuotes(quotes: readonly Quote[]): Quote[] {
  const distinct = quotes.filter(
    (quote, index) => quotes.findIndex(({ text }) => text === quote.text) === index,
  );
  const whole = distinct.filter((quote) => !isFragment(quote));
  const statements = whole.filter(
    ({ text, isRow }) =>
      !isRow &&
      ENDS_A_STATEMENT.test(text) &&
      !/^[\p{Ll}(]/u.test(text) &&
      wordsOf(text).length >= LEAST_WORDS,
  );
  const usable = [statements, whole, distinct].find(({ length }) => length > 0) ?? [];
  const sources = [...new Set(usable.map(({ source }) => source))];
  const room = Math.max(LEAST_CHARACTERS, ALL_CHARACTERS / sources.length);
  return sources.flatMap((source) => {
    let used = 0;
    return usable
      .filter((quote) => quote.source === source)
      .filter(({ text }, index) => {
        used += text.length;
        return index === 0 || used <= room;
      });
  });
}

/** A paragraph for each passage, under its headings. `isAskedFor` tells those that the question has named. */
export function draftBySections(quotes: readonly Quote[], isAskedFor: (heading: string) => boolean): Draft {
  const sources = [...new Set(quotes.map(({ source }) => source))];
  const namesFiles = new Set(sources.map(originOf)).size > 1;
  const headings = sources.map((source) => headingOf(source, namesFiles, isAskedFor));
  const paragraphs = sources.map((source) => quotes.filter((quote) => quote.source === source));
  const blocks = paragraphs.flatMap((paragraph, index) => {
    const heading = headings[index];
    return [
      ...(heading && heading !== headings[index - 1] ? [`### ${escaped(heading)}`] : []),
      answerOf(paragraph),
    ];
  });
  const firsts = paragraphs.flatMap((paragraph) => paragraph.slice(0, 1));
  const told = (firsts.length > 1 ? firsts : quotes).slice(0, MOST_KEY_FACTS);
  return { ...draftOf(told), answer: blocks.join("\n\n") };
}

/** The last two. One that asserts something would be a claim with no quote, so the page stands in for it. */
function headingOf(source: Source, namesFile: boolean, isAskedFor: (heading: string) => boolean): string {
  const all = source.heading?.split(" › ") ?? [];
  const own = all.slice(all.findLastIndex(isAskedFor) + 1).map((part) => part.replace(NUMBERING, ""));
  const isTitle = (text: string): boolean =>
    text !== "" && text.length <= LONGEST_HEADING && !isCheckable(text, "heading");
  const titles = own.filter(isTitle).slice(-2);
  const parts = [
    namesFile ? source.title : "",
    ...(titles.length > 0 || own.length === 0 ? titles : describePlace(source).slice(0, 1)),
  ].filter(Boolean);
  return parts.map((_, from) => parts.slice(from).join(" › ")).find(isTitle) ?? "";
}

import type { Draft, Source } from "../../contract/research.js";
import { originOf } from "../../retrieval/select.js";
import { describePlace } from "../../text/place.js";
import { wordsOf } from "../../text/words.js";
import { answerOf, draftOf, escaped } from "./draft.js";
import { titleOf } from "./headings.js";
import { isFragment, type Quote } from "./quotes.js";

/** Shared among the passages, so that a short document is quoted more fully. */
const ALL_CHARACTERS = 1_200;
const LEAST_CHARACTERS = 250;
const MOST_KEY_FACTS = 6;
const LEAST_WORDS = 4;
/** The rest of a sentence, a note, a pointer, or a line of a form. */
const OPENS_NO_STATEMENT = /^(?:[\p{Ll}(]|See |Indicate by )/u;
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
      !OPENS_NO_STATEMENT.test(text) &&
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
  const headings = headingsOf(sources, isAskedFor);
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

/** The last two titles of each, after the one asked for. Where some have one, the page stands in for the rest. */
function headingsOf(sources: readonly Source[], isAskedFor: (heading: string) => boolean): string[] {
  const namesFiles = new Set(sources.map(originOf)).size > 1;
  const paths = sources.map(({ heading }) => {
    const all = heading?.split(" › ") ?? [];
    const asked = all.findLastIndex(isAskedFor);
    return { parent: all[asked - 1] ?? "", own: all.slice(asked + 1) };
  });
  // "Outlook" may stand under each of several segments.
  const namesParents = new Set(paths.flatMap(({ parent }) => parent || [])).size > 1;
  const titles = paths.map(({ parent, own }) =>
    [namesParents ? parent : "", ...own].map(titleOf).filter(Boolean).slice(-2),
  );
  return sources.map((source, index) => {
    const followsTitle = titles.slice(0, index).some(({ length }) => length > 0);
    const own =
      titles[index]?.length || !followsTitle ? (titles[index] ?? []) : describePlace(source).slice(0, 1);
    const parts = namesFiles ? [source.title, ...own] : own;
    return parts.map((_, from) => titleOf(parts.slice(from).join(" › "))).find(Boolean) ?? "";
  });
}

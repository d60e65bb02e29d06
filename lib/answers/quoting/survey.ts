import type { Draft } from "../../contract/research.js";
import { labelOf } from "../../retrieval/index-terms.js";
import { type Intent, isHeadingOn } from "../../retrieval/intent.js";
import { keywords } from "../../text/terms.js";
import { draftOf, fitting } from "./draft.js";
import { draftBySections, leadingQuotes } from "./leads.js";
import { mention, searchable } from "./mention.js";
import { disagreeingQuotes, overviewQuotes } from "./overview.js";
import type { Quote } from "./quotes.js";

/** The answer to a question about sources as wholes. */
export interface Survey {
  /** Null if there is nothing to quote. */
  draft: Draft | null;
  /** From 0 to 1. Quotes are never all of a summary, and finding no conflict proves little. */
  answered: number;
}

const ANSWERED = 0.85;
const NO_CONFLICT_FOUND = 0.5;
const ON_TOPIC = 0.75;

/** Null when the question is better taken as one about a fact. */
export function surveyOf({ kind, topic }: Intent, language: string, quotes: readonly Quote[]): Survey | null {
  if (kind === "fact") return null;
  const words = keywords(topic, language);
  if (kind === "overview") {
    // The sources are then a document, a page or a section, and no search's results.
    if (
      quotes.length > 0 &&
      quotes.every((quote) => quote.source.kind === "document" && isOnTopic("", quote, words))
    ) {
      const draft = draftBySections(leadingQuotes(quotes), (heading) =>
        isHeadingOn(topic, heading, language),
      );
      return { draft, answered: ANSWERED };
    }
    const naming = quotes.filter((quote) => isOnTopic(quote.text, quote, words));
    const onTopic =
      naming.length > 0 ? naming : quotes.filter((quote) => isOnTopic(quote.source.passage, quote, words));
    if (onTopic.length === 0 && topic) return null;
    return quoting(inReadingOrder(fitting(overviewQuotes(onTopic)), quotes), ANSWERED);
  }
  const pairs = disagreeingQuotes(quotes).filter((pair) =>
    pair.some((quote) => isOnTopic(quote.text, quote, words)),
  );
  if (pairs.length > 0) return quoting(wholePairs(pairs), ANSWERED);
  if (topic) return null;
  const ofDocuments = quotes.filter(({ source }) => source.kind === "document");
  return quoting(fitting(overviewQuotes(ofDocuments)), NO_CONFLICT_FOUND);
}

function quoting(quotes: readonly Quote[], answered: number): Survey {
  return { draft: quotes.length > 0 ? draftOf(quotes) : null, answered };
}

/** With no topic, the question is about the user's documents. */
function isOnTopic(text: string, { source, language }: Quote, words: readonly string[]): boolean {
  if (words.length === 0) return source.kind === "document";
  const searched = searchable(`${source.title}\n${labelOf(source)}\n${text}`, language);
  return words.filter((word) => mention(word, searched) > 0).length >= ON_TOPIC * words.length;
}

function inReadingOrder(chosen: readonly Quote[], all: readonly Quote[]): Quote[] {
  return all.filter((quote) => chosen.includes(quote));
}

/** One side of a disagreement says nothing, so a pair that does not fit is left out, unless it is the first. */
function wholePairs([first = [], ...others]: readonly (readonly Quote[])[]): Quote[] {
  let taken = fitting(first);
  for (const pair of others) {
    const wanted = [...taken, ...pair];
    if (fitting(wanted).length === wanted.length) taken = wanted;
  }
  return taken;
}

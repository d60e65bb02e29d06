import { countTerms } from "../../retrieval/bm25.js";
import { findDisagreements } from "../../retrieval/disagreements.js";
import { originOf } from "../../retrieval/select.js";
import { statementOf } from "../../retrieval/statements.js";
import { termsOf } from "../../text/terms.js";

import { isFragment, type Quote } from "./quotes.js";

const MOST_QUOTES = 5;
const OPENING_BONUS = 1.5;
const LEANS_ON_ANOTHER = /^(?:it|he|she|they|these|those|however|but|also|then)\b/i;

/**
 * Sentences that stand for their sources, best first: those with the words that the sources use most.
 * Words count for less once they are quoted, and so does a passage, so that the quotes spread out.
 */
export function overviewQuotes(quotes: readonly Quote[]): Quote[] {
  const sentences = quotes.filter((quote) => !isFragment(quote));
  const waiting = new Map(
    (sentences.length > 0 ? sentences : quotes).map((quote) => [
      quote,
      new Set(termsOf(quote.text, quote.language)),
    ]),
  );
  const salience = countTerms([...waiting.values()].flatMap((terms) => [...terms]));
  const chosen: Quote[] = [];
  while (chosen.length < MOST_QUOTES) {
    const [best] = [...waiting]
      .map(([quote, terms]) => ({
        quote,
        terms,
        score: centrality(terms, salience) * varietyWeight(quote, chosen),
      }))
      .sort((a, b) => b.score - a.score);
    if (!best) break;
    chosen.push(best.quote);
    waiting.delete(best.quote);
    for (const term of best.terms) salience.set(term, Math.sqrt(salience.get(term) ?? 0));
  }
  return chosen;
}

/** Pairs of sentences on which two sources conflict. */
export function disagreeingQuotes(quotes: readonly Quote[]): [Quote, Quote][] {
  const said = quotes.map((quote) => ({
    quote,
    origin: originOf(quote.source),
    statement: statementOf(quote.text, quote.language),
  }));
  return findDisagreements(said).map(([first, second]) => [first.quote, second.quote]);
}

function centrality(terms: ReadonlySet<string>, salience: ReadonlyMap<string, number>): number {
  const sum = [...terms].reduce((total, term) => total + Math.log(1 + (salience.get(term) ?? 0)), 0);
  // Between the sum, which favours long sentences, and the mean, which favours scraps.
  return sum / (terms.size + 5);
}

function varietyWeight(quote: Quote, chosen: readonly Quote[]): number {
  const samePassage = chosen.filter(({ source }) => source === quote.source).length;
  const sameOrigin = chosen.filter(({ source }) => originOf(source) === originOf(quote.source)).length;
  const opening = quote.position === 0 ? OPENING_BONUS : 1;
  return opening / (1 + samePassage + sameOrigin + (LEANS_ON_ANOTHER.test(quote.text) ? 2 : 0));
}

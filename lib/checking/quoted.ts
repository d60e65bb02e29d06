import { bestOf } from "../text/words.js";
import type { Evidence, Excerpt } from "./evidence.js";
import type { ClaimToCheck } from "./extract.js";
import type { Quote } from "./findings.js";
import { findQuote, wordingOf } from "./quote.js";
import { readStatement } from "./statement.js";

/** A model's quote, as its passage has it, with the sentences or rows that it lies in. */
export interface Located extends Quote {
  excerpts: Excerpt[];
}

/** Looks in the passage that the model named, then in the others. Of several places, takes the most like the claim. */
export function locate(
  claim: ClaimToCheck,
  { source, quote }: { source: number | null; quote: string | null },
  evidence: Evidence,
): Located | undefined {
  if (!quote) return undefined;
  const wanted = wordingOf(quote).split(" ");
  const placesIn = (number: number): Located[] => {
    const passage = evidence.passages[number - 1] ?? "";
    const spans = findQuote(quote, passage);
    // A model may leave out the cells between a row's label and the one that it means.
    const rows = evidence.excerpts.filter(
      (row) =>
        spans.length === 0 &&
        row.source === number &&
        row.cells.length > 0 &&
        wanted.every((piece) => wordingOf(row.text).split(" ").includes(piece)),
    );
    return [...spans, ...rows].flatMap((span) => {
      const excerpts = evidence.at(number, span);
      const [first] = excerpts;
      const text =
        excerpts.length === 1 && first?.cells.length ? first.text : passage.slice(span.start, span.end);
      return first && !isTrivial(text, first) ? { source: number, text, excerpts } : [];
    });
  };
  const named = placesIn(source ?? 0);
  const places = named.length > 0 ? named : evidence.passages.flatMap((_, index) => placesIn(index + 1));
  const scores = new Map(evidence.matches(claim).map(({ excerpt, score }) => [excerpt, score]));
  return bestOf(places, ({ excerpts }) => Math.max(...excerpts.map((excerpt) => scores.get(excerpt) ?? 0)));
}

/** A single word is in too many places to show anything. */
function isTrivial(text: string, excerpt: Excerpt): boolean {
  if (wordingOf(text) === wordingOf(excerpt.text)) return excerpt.terms.size === 0;
  const { terms, mentions } = readStatement(text, excerpt.language);
  return terms.size + mentions.length < 2 && !mentions.some(({ figure }) => figure.unit);
}

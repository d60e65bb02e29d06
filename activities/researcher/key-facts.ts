import { extractClaims } from "../../lib/checking/extract.js";
import { wordingOf } from "../../lib/checking/quote.js";
import type { Draft } from "../../lib/contract/research.js";
import { citationMarks, withoutCitations } from "../../lib/text/citations.js";

const WHOLE_SENTENCE = /(?<!\.)\p{Sentence_Terminal}[^\p{L}\p{N}.]*$/u;

/**
 * A model names each key fact by its opening words, and so writes it, and has it checked, only once.
 * One that it wrote out in words of its own is kept, as a claim of its own.
 */
export function wholeKeyFacts({ answer, keyFacts }: Pick<Draft, "answer" | "keyFacts">): string[] {
  const statements = extractClaims({ answer, keyFacts: [], spoken: "" });
  return keyFacts.flatMap((fact) => {
    const opening = wordingOf(withoutCitations(fact));
    const at = statements.findIndex(({ text }) => `${wordingOf(text)} `.startsWith(`${opening} `));
    const [named] = at < 0 ? [] : statements.splice(at, 1);
    if (!named) return WHOLE_SENTENCE.test(withoutCitations(fact)) ? fact : [];
    return wordingOf(named.text) === opening ? fact : `${named.text} ${citationMarks(named.cited)}`.trim();
  });
}

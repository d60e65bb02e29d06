import type { Draft } from "../contract/research.js";
import type { Claim } from "../contract/validation.js";
import { citationsIn, withoutCitations } from "../text/citations.js";
import { splitSentences } from "../text/sentences.js";
import { blocksOf } from "./blocks.js";
import { isCheckable } from "./checkable.js";
import { wordingOf } from "./quote.js";

export interface ClaimToCheck {
  text: string;
  /** The numbers of the passages that it cites. */
  cited: number[];
  origin?: Claim["origin"];
  /** For a table row: the headings that say what its cells are. */
  columns?: string;
}

/** Every checkable statement of a draft, in order and in its own words. A repeat adds its citations to the first. */
export function extractClaims({ answer, keyFacts, spoken }: Draft): ClaimToCheck[] {
  const statements = [
    ...statementsIn(answer, "answer"),
    ...keyFacts.flatMap((fact) => statementsIn(fact, "keyFacts")),
    ...statementsIn(spoken, "spoken"),
  ];
  const claims = new Map<string, ClaimToCheck>();
  for (const statement of statements) {
    const wording = wordingOf(statement.text);
    const first = claims.get(wording) ?? statement;
    claims.set(wording, { ...first, cited: [...new Set([...first.cited, ...statement.cited])] });
  }
  return [...claims.values()];
}

function statementsIn(markdown: string, origin: Claim["origin"]): ClaimToCheck[] {
  return blocksOf(markdown).flatMap(({ kind, text: block, columns }) => {
    const sentences = kind === "row" ? [block] : splitSentences(block).map(({ text }) => text);
    return sentences.flatMap((sentence, index) => {
      const text = withoutCitations(sentence).replace(/\s+/g, " ").trim();
      // A mark at the end of a paragraph stands for the sentences before it too.
      const cited =
        sentences
          .slice(index)
          .map(citationsIn)
          .find((numbers) => numbers.length > 0) ?? [];
      return isCheckable(text, kind) ? { text, cited, origin, ...(columns && { columns }) } : [];
    });
  });
}

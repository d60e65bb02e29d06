import { languageOf } from "../text/dictionary.js";
import { shareIn } from "../text/words.js";
import { type Comparison, type Difference, lack, RESTATED } from "./differences/difference.js";
import { figureDifferences } from "./differences/figures.js";
import { nameDifferences, untranslatedNameDifferences } from "./differences/names.js";
import { negationDifferences } from "./differences/negation.js";
import { oppositeDifferences } from "./differences/opposites.js";
import { periodDifferences } from "./differences/periods.js";
import { roleDifferences } from "./differences/roles.js";
import { wordingOf } from "./quote.js";
import { namesIn } from "./reading/names.js";
import { negationsIn } from "./reading/negations.js";
import { clausesOf, readStatement, type Statement, termsIn } from "./reading/statement.js";

export type Relation = "same" | "changed" | "contradicted" | "unrelated";

/** Two statements make one point if either has this share of its words in the other. */
const SAME_STATEMENT = 0.6;
/** The rules set each part of a claim against each part of its quote, so both are bounded. */
const MOST_PARTS = { claim: 80, quoted: 300 };

/** What code can tell is wrong with a claim, the weightiest first. Few rules apply across languages. */
export function differences(comparison: Comparison): Difference[] {
  const { claim, quoted } = comparison;
  if (wordingOf(claim.text) === wordingOf(quoted.text)) return [];
  if (partsOf(claim) > MOST_PARTS.claim || partsOf(quoted) > MOST_PARTS.quoted) {
    return [
      lack(
        "size",
        "There are too many figures, names and clauses to compare: split the claim or its source.",
      ),
    ];
  }
  const rules =
    claim.language === quoted.language
      ? [
          figureDifferences,
          periodDifferences,
          nameDifferences,
          roleDifferences,
          negationDifferences,
          oppositeDifferences,
        ]
      : [figureDifferences, untranslatedNameDifferences];
  return rules.flatMap((rule) => rule(comparison)).toSorted((a, b) => weightOf(b) - weightOf(a));
}

/** How a later statement stands to an earlier one. "changed" is the same statement with another figure, date or name. */
export function relate(before: string, after: string): Relation {
  if (wordingOf(before) === wordingOf(after)) return "same";
  const language = languageOf(`${before} ${after}`);
  const [earlier, later] = [readStatement(before, language), readStatement(after, language)];
  const added = between(later, earlier);
  const conflicts = [...added, ...between(earlier, later)].filter((found) => weightOf(found) > 0);
  const kinds = new Set(conflicts.map(({ about }) => about));

  // "Acme costs $5" and "Initech costs $9" can both hold.
  if (kinds.has("subject") && kinds.size > 1) return "unrelated";
  if (kinds.has("polarity") || kinds.has("roles")) return "contradicted";
  const [kept, known] = [shareOfPlainWords(earlier, later), shareOfPlainWords(later, earlier)];
  if (kinds.size > 0) return Math.max(kept, known) >= SAME_STATEMENT ? "changed" : "unrelated";
  if (known < RESTATED || shareIn([...later.terms], earlier.terms) === 0) return "unrelated";
  if (added.length === 0) return "same";
  return kept >= SAME_STATEMENT ? "changed" : "unrelated";
}

/** What a source says of another subject contradicts nothing, so that comes first. */
function weightOf({ about, verdict }: Difference): number {
  if (about === "subject") return 2;
  return verdict === "contradicted" ? 1 : 0;
}

function partsOf(statement: Statement): number {
  const figures = statement.words.filter(({ figure }) => figure);
  return [figures, namesIn(statement), negationsIn(statement), clausesOf(statement)].reduce(
    (total, { length }) => total + length,
    0,
  );
}

function between(claim: Statement, quoted: Statement): Difference[] {
  return differences({ claim, quoted, context: [], mentions: ({ term }) => quoted.terms.has(term) });
}

/** The share of a statement's words, names and figures aside, that the other has too. */
function shareOfPlainWords({ words }: Statement, other: Statement): number {
  const plain = termsIn(words.filter(({ isName, figure }) => !isName && !figure));
  return plain.length === 0 ? 1 : shareIn(plain, other.terms);
}

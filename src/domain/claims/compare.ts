import { detectLanguage } from "../text/language.js";
import { type Comparison, type Difference, RESTATED } from "./differences/difference.js";
import { figureDifferences } from "./differences/figures.js";
import { nameDifferences, roleDifferences } from "./differences/names.js";
import { negationDifferences } from "./differences/negation.js";
import { oppositeDifferences } from "./differences/opposites.js";
import { wordingOf } from "./quote.js";
import { shareIn } from "./sets.js";
import { readStatement, type Statement, termsIn } from "./statement.js";

export type Relation = "same" | "changed" | "contradicted" | "unrelated";

/** Two statements are about one thing if each has this share of the other's words. */
const SAME_SUBJECT = 0.6;

/** What code can tell is wrong with a claim, contradictions first. Across languages only figures can be compared. */
export function differences(comparison: Comparison): Difference[] {
  const rules =
    comparison.claim.language === comparison.quoted.language
      ? [figureDifferences, nameDifferences, roleDifferences, negationDifferences, oppositeDifferences]
      : [figureDifferences];
  return rules
    .flatMap((rule) => rule(comparison))
    .toSorted((a, b) => Number(b.verdict === "contradicted") - Number(a.verdict === "contradicted"));
}

/** How a later statement stands to an earlier one. "changed" is the same statement with another figure, date or name. */
export function relate(before: string, after: string): Relation {
  if (wordingOf(before) === wordingOf(after)) return "same";
  const language = detectLanguage(`${before} ${after}`);
  const [earlier, later] = [readStatement(before, language), readStatement(after, language)];
  const found = [...between(later, earlier), ...between(earlier, later)];
  const conflicts = found.filter(({ verdict }) => verdict === "contradicted");

  const [own, theirs] = [plainTerms(earlier), plainTerms(later)];
  const shares = [shareIn(own, later.terms), shareIn(theirs, earlier.terms)];
  if (haveOtherSubjects(earlier, later) && new Set(conflicts.map(({ about }) => about)).size > 1)
    return "unrelated";
  if (conflicts.some(({ about }) => about === "polarity" || about === "roles")) return "contradicted";
  if (own.length + theirs.length > 0 && Math.max(...shares) < SAME_SUBJECT) return "unrelated";
  if (conflicts.length > 0)
    return Math.max(...shares) === 1 || Math.min(...shares) >= SAME_SUBJECT || own.length === 0
      ? "changed"
      : "unrelated";
  const isHeld =
    shareIn(
      [...later.terms].filter((term) => !term.startsWith("#")),
      earlier.terms,
    ) >= RESTATED;
  if (between(later, earlier).length > 0)
    return Math.min(...shares) >= SAME_SUBJECT && !haveOtherSubjects(earlier, later)
      ? "changed"
      : "unrelated";
  return isHeld ? "same" : "unrelated";
}

function between(claim: Statement, quoted: Statement): Difference[] {
  return differences({ claim, quoted, context: [], mentions: ({ term }) => quoted.terms.has(term) });
}

function plainTerms({ words }: Statement): string[] {
  return termsIn(words.filter(({ isName, figure }) => !isName && !figure));
}

/** "Acme costs $5" and "Initech costs $9" can both hold. */
function haveOtherSubjects(a: Statement, b: Statement): boolean {
  const [first, second] = [a, b].map(({ words }) => words.find(({ term }) => term));
  return Boolean(first?.isName && second?.isName && !b.terms.has(first.term) && !a.terms.has(second.term));
}

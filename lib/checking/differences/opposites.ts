import { negationsIn } from "../reading/negations.js";
import { areOpposite } from "../reading/similar-words.js";
import { clauseAround, neighbours, type Statement, type Word } from "../reading/statement.js";
import { type Comparison, contradiction, type Difference, restates } from "./difference.js";

/** A word of the claim whose opposite stands in its place in the source. */
export function oppositeDifferences(comparison: Comparison): Difference[] {
  const { claim, quoted } = comparison;
  const stated = quoted.words.filter(({ term, isName }) => term && !isName && !claim.terms.has(term));
  return claim.words.flatMap((word) => {
    if (!word.term || word.isName || quoted.terms.has(word.term)) return [];
    // "A is faster than B" may be put as "B is slower than A".
    const place = neighbours([word], claim);
    const opposite = stated.find((other) => {
      if (!areOpposite(word, other)) return false;
      const { before, after } = neighbours([other], quoted);
      return before?.term === place.before?.term || (after !== undefined && after.term === place.after?.term);
    });
    if (!opposite || isNegated(word, claim) !== isNegated(opposite, quoted)) return [];
    if (!restates(clauseAround(word, claim), comparison)) return [];
    return contradiction("polarity", `The source says "${opposite.text}", not "${word.text}".`);
  });
}

function isNegated(word: Word, statement: Statement): boolean {
  return negationsIn(statement).some(({ scope }) => scope.includes(word));
}

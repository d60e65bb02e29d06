import { shareIn, wordSet } from "../text/words.js";
import { type Comparison, textOf } from "./differences/difference.js";
import { negationDifferences } from "./differences/negation.js";
import { isSimilar } from "./reading/similar-words.js";
import { clauseAround, clausesOf, neighbours, termsIn, type Word } from "./reading/statement.js";

const HEDGES =
  wordSet(`may might could would if unless whether allegedly reportedly supposedly possibly perhaps
  rumor rumour rumored rumoured alleged plans planned proposed proposes hopes expected`);
/** So many words in a row that the source lacks are a point of their own. */
const ADDED_POINT = 4;

/**
 * Why shared words may not mean support. Each of these can be innocent in a paraphrase,
 * so they count only where no model has read the claim. `stated` are the terms of the sentences that it matches.
 */
export function doubtAbout(comparison: Comparison, stated: ReadonlySet<string>): string | undefined {
  return (
    negationDifferences(comparison, { loosely: true })[0]?.note ??
    replacedWord(comparison) ??
    droppedHedge(comparison) ??
    addedClause(comparison, stated)
  );
}

/** "Painted pink" for "painted grey": the claim is the source's sentence but for one word in the same place. */
export function replacedWord({ claim, quoted }: Comparison): string | undefined {
  const isPlain = ({ term, isName, figure }: Word): boolean => term !== "" && !isName && !figure;
  const [word, ...more] = claim.words.filter(
    (word) => isPlain(word) && !quoted.words.some((other) => isSimilar(word, other)),
  );
  if (!word || more.length > 0) return undefined;
  const { before, after } = neighbours([word], claim);
  const other = quoted.words.find((candidate) => {
    if (!isPlain(candidate) || claim.terms.has(candidate.term)) return false;
    const place = neighbours([candidate], quoted);
    const [sameBefore, sameAfter] = [place.before?.term === before?.term, place.after?.term === after?.term];
    return before && after ? sameBefore && sameAfter : before ? sameBefore : sameAfter;
  });
  return other && `The source says "${other.text}", not "${word.text}".`;
}

function droppedHedge({ claim, quoted }: Comparison): string | undefined {
  const isHedge = ({ folded, figure }: Word): boolean => HEDGES.has(folded) && !figure;
  if (claim.words.some((word) => isHedge(word) || word.folded === "can")) return undefined;
  const hedge = quoted.words.find(
    (word) => isHedge(word) && shareIn([...claim.terms], termsIn(clauseAround(word, quoted))) > 0.5,
  );
  return hedge && `The source is less certain: it says "${hedge.text}".`;
}

function addedClause({ claim }: Comparison, stated: ReadonlySet<string>): string | undefined {
  const added = clausesOf(claim).find((clause, index) => {
    const terms = termsIn(clause);
    const isPoint =
      terms.length >= ADDED_POINT ||
      (index > 0 &&
        terms.length > 0 &&
        shareIn(
          [...claim.terms].filter((term) => !terms.includes(term)),
          stated,
        ) === 1);
    return isPoint && shareIn(terms, stated) === 0;
  });
  return added && `The source does not say "${textOf(added, claim)}".`;
}

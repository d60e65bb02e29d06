import { shareIn } from "../../text/words.js";
import { contrastedIn, overlaps } from "../reading/names.js";
import { type Negation, negationsIn } from "../reading/negations.js";
import { clausesOf, type Statement, termsIn, type Word } from "../reading/statement.js";
import { type Comparison, contradiction, type Difference, restates } from "./difference.js";

interface Side extends Statement {
  negations: Negation[];
}

/** Words that can say what "not" says, as "tolls were abolished" does for "no tolls". */
const IMPLIED_NEGATION =
  /^(?:abolish|absen|avoid|ban(?:s|ned)?$|ceas|discontinu|drop|eliminat|end(?:s|ed)$|except|exclud|exempt|forbid|free$|hardly|impossib|lack|miss|optional|prevent|prohibit|rarely|reject|remov|stop|unless|zero|only$|(?:un|non)[a-z]{4})|less$/;

/** One side denies what the other affirms. `loosely` reports it even where the claim is in other words. */
export function negationDifferences(comparison: Comparison, { loosely = false } = {}): Difference[] {
  const claim = { ...comparison.claim, negations: negationsIn(comparison.claim) };
  const quoted = { ...comparison.quoted, negations: negationsIn(comparison.quoted) };
  const isClose = (words: readonly Word[]): boolean => loosely || restates(words, comparison);

  const isDenied = clausesOf(claim).some(
    (clause) =>
      quoted.negations.some((negation) => denies(negation, quoted, clause, claim)) && isClose(clause),
  );
  if (isDenied) return [contradiction("polarity", "The source denies this.")];

  const isAffirmed = claim.negations.some((negation) => {
    const { subject, scope } = negation;
    const isStated = loosely || shareIn(termsIn(scope), quoted.terms) > 0.5;
    return isStated && denies(negation, claim, quoted.words, quoted) && isClose([...subject, ...scope]);
  });
  return isAffirmed ? [contradiction("polarity", "The source affirms what this denies.")] : [];
}

/** Whether a negation in `own` denies what the words `affirmed` of `other` say. */
function denies({ subject, denied }: Negation, own: Side, affirmed: readonly Word[], other: Side): boolean {
  const terms = termsIn(affirmed);
  const shared = affirmed.filter(({ term }) => denied.includes(term));
  const isCentral = shareIn(denied, terms) > 0.5 || (terms.length > 1 && shareIn(terms, own.terms) === 1);
  if (shared.length === 0 || !isCentral || isOfAnother(subject, other)) return false;

  const atStake = new Set([...denied, ...termsIn(subject)]);
  const isDeniedToo = other.negations.some((theirs) => shareIn(theirs.denied, atStake) > 0);
  const clauses = new Set(shared.map(({ clause }) => clause));
  const isImplied = other.words.some(
    ({ folded, term, clause }) =>
      clauses.has(clause) && !own.terms.has(term) && IMPLIED_NEGATION.test(folded),
  );
  return !isDeniedToo && !isImplied;
}

/** "Unlike Java, Go has no classes" denies nothing of Java. */
function isOfAnother(subject: readonly Word[], other: Statement): boolean {
  const bothName = [subject, other.words].every((words) => words.some(({ isName }) => isName));
  return bothName && (shareIn(termsIn(subject), other.terms) === 0 || overlaps(subject, contrastedIn(other)));
}

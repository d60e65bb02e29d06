import { shareIn, wordSet } from "../sets.js";
import { clauseAround, clausesOf, type Statement, termsIn, type Word } from "../statement.js";
import { type Comparison, contradiction, type Difference, restates } from "./difference.js";

interface Negation {
  negator: Word;
  /** The words that it denies. */
  scope: Word[];
}

const NEGATORS: Readonly<Record<string, ReadonlySet<string>>> = {
  en: wordSet("not no never neither nor none nobody nothing cannot without"),
  de: wordSet("nicht nie niemals kein keine keinen keinem keiner keines ohne weder"),
  es: wordSet("no nunca jamas ningun ninguna ninguno ni sin tampoco"),
  fr: wordSet("pas jamais aucun aucune ni sans"),
  it: wordSet("non mai nessun nessuna senza"),
  nl: wordSet("niet nooit geen zonder"),
  pt: wordSet("nao nunca nenhum nenhuma sem"),
  ru: wordSet("не нет никогда без"),
  vi: wordSet("khong chua chang"),
  zh: wordSet("不 没 没有 未 从未 并未 无 无法 不是 不能 不会 并非 并不"),
};
const NEGATING_VERB =
  /^(?:(?:fail(?:s|ed)?|refus(?:es?|ed)|declin(?:es|ed)|unable) to|lack(?:s|ed)? |(?:rather than|instead of))/;
const NOT_A_DENIAL =
  /^(?:not (?:only|just|merely|least)|no(?:t)? (?:more|less|fewer|later|earlier) than|no doubt|no\. ?\d|not\b[^,;.]{0,60} until|nicht nur|no s[oó]lo)/;
/** These deny all that follows "that" or a colon, or all that went before. */
const DENIALS = wordSet(
  "false falsely untrue myth misconception hoax incorrect incorrectly wrong wrongly mistakenly debunked disproved disproven refuted denied denies deny",
);
/** Words that can say what "not" says, as "tolls were abolished" does for "no tolls". */
const IMPLIED_NEGATION =
  /^(?:abolish|absen|avoid|ban(?:s|ned)?$|ceas|discontinu|drop|eliminat|end(?:s|ed)$|except|exclud|exempt|forbid|free$|hardly|impossib|lack|miss|optional|prevent|prohibit|rarely|reject|remov|stop|unless|zero|only$|(?:un|non)[a-z]{4})|less$/;
const ENDS_SCOPE = wordSet(
  "and but while whereas although though yet because which who so since und aber sondern pero sino mais",
);

/** `loosely` also reports a negation in a sentence that the claim puts in other words. */
export function negationDifferences(comparison: Comparison, { loosely = false } = {}): Difference[] {
  const { claim, quoted } = comparison;
  const [claimed, stated] = [negationsIn(claim), negationsIn(quoted)];
  const denied = stated.some((negation) =>
    clausesOf(claim).some(
      (clause) => denies(negation, quoted, clause, claim) && (loosely || restates(clause, comparison)),
    ),
  );
  if (denied) return [contradiction("polarity", "The source denies this.")];
  const affirmed = claimed.some((negation) => {
    const clause = [...new Set([...clauseAround(negation.negator, claim), ...negation.scope])].filter(
      (word) => word !== negation.negator,
    );
    return (
      denies(negation, claim, quoted.words, quoted) &&
      (loosely || (shareIn(termsIn(negation.scope), quoted.terms) > 0.5 && restates(clause, comparison)))
    );
  });
  return affirmed ? [contradiction("polarity", "The source affirms what this denies.")] : [];
}

export function isNegated(word: Word, statement: Statement): boolean {
  return negationsIn(statement).some(({ scope }) => scope.includes(word));
}

/** Whether a negation in `own` denies what the words `affirmed` of `other` say. */
function denies(negation: Negation, own: Statement, affirmed: readonly Word[], other: Statement): boolean {
  const { negator } = negation;
  const terms = termsIn(affirmed);
  const subject = clauseAround(negator, own).filter((word) => word.term && word.start < negator.start);
  if (
    subject.some(({ isName }) => isName) &&
    shareIn(termsIn(subject), other.terms) === 0 &&
    other.words.some(({ isName }) => isName)
  )
    return false;

  const atStake = deniedTerms(negation, own);
  const shared = affirmed.filter(({ term }) => atStake.includes(term));
  const isCentral = shareIn(atStake, terms) > 0.5 || (shareIn(terms, own.terms) === 1 && terms.length > 1);
  if (shared.length === 0 || !isCentral) return false;

  const deniedToo = negationsIn(other).some(
    (theirs) => shareIn(deniedTerms(theirs, other), [...atStake, ...termsIn(subject)]) > 0,
  );
  const isImplied = shared.some((word) =>
    clauseAround(word, other).some(
      ({ folded, term }) => IMPLIED_NEGATION.test(folded) && !own.terms.has(term),
    ),
  );
  return !deniedToo && !isImplied;
}

/** In "runs on Linux but does not run on Windows", only Windows is denied. */
function deniedTerms({ scope }: Negation, { words }: Statement): string[] {
  const affirmed = new Set(termsIn(words.filter((word) => !scope.includes(word))));
  const denied = termsIn(scope).filter((term) => !affirmed.has(term));
  return denied.length > 0 ? denied : termsIn(scope);
}

function negationsIn(statement: Statement): Negation[] {
  const { words, text, language } = statement;
  return words.flatMap((negator, index) => {
    const onward = text.slice(negator.start, negator.start + 80).toLowerCase();
    if (language === "en" && DENIALS.has(negator.folded)) return denialAt(index, statement);
    const negates =
      NEGATORS[language]?.has(negator.folded) || negator.folded.endsWith("n't") || NEGATING_VERB.test(onward);
    if (
      !negates ||
      NOT_A_DENIAL.test(onward) ||
      (negator.isName && negator.text !== negator.text.toUpperCase())
    )
      return [];
    const scope = scopeOf(words.slice(index + 1));
    // A negator may come last, as in "funktioniert nicht".
    return { negator, scope: termsIn(scope).length > 0 ? scope : clauseAround(negator, statement) };
  });
}

function denialAt(index: number, { words }: Statement): Negation[] {
  const [negator, ...after] = words.slice(index);
  const before = words.slice(0, index);
  if (!negator) return [];
  const opens = after.slice(0, 3).some(({ folded }) => folded === "that") || after[0]?.gap.includes(":");
  if (opens) return [{ negator, scope: after }];
  const that = before.findIndex(({ folded }) => folded === "that");
  const closes = that >= 0 && after[0]?.clause !== negator.clause;
  return closes ? [{ negator, scope: before.slice(that) }] : [];
}

/** Up to the end of the clause, or of a list such as "Linux, macOS or Windows". */
function scopeOf(following: readonly Word[]): Word[] {
  const isReported = following.slice(0, 3).some(({ folded }) => folded === "that");
  const end = following.findIndex(
    ({ folded, gap }) =>
      (ENDS_SCOPE.has(folded) && !(isReported && folded === "and")) || /[;:()|—。]|\.\s/.test(gap),
  );
  const stretch = end < 0 ? [...following] : following.slice(0, end);
  const comma = stretch.findIndex(({ gap }) => gap.includes(","));
  return comma < 0 || isReported || stretch.slice(comma).some(({ folded }) => folded === "or")
    ? stretch
    : stretch.slice(0, comma);
}

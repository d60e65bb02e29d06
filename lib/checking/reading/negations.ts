import { wordSet } from "../../text/words.js";
import { clauseAround, type Statement, termsIn, type Word } from "./statement.js";

export interface Negation {
  negator: Word;
  /** The words that it bears on. */
  scope: Word[];
  /** The terms that only it bears on: in "runs on Linux but does not run on Windows", that of Windows. */
  denied: string[];
  /** The words of its clause that come before it. */
  subject: Word[];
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
const ENDS_SCOPE = wordSet(
  "and but while whereas although though yet because which who so since und aber sondern pero sino mais",
);

export function negationsIn(statement: Statement): Negation[] {
  const { words, language } = statement;
  return words.flatMap((negator, index) => {
    const isDenial = language === "en" && DENIALS.has(negator.folded);
    if (!isDenial && !negates(negator, statement)) return [];
    const [before, after] = [words.slice(0, index), words.slice(index + 1)];
    const reach = isDenial ? scopeOfDenial(negator, before, after) : scopeOf(after);
    if (!reach) return [];
    // A negator may come last, as in "funktioniert nicht".
    const scope = termsIn(reach).length > 0 ? reach : clauseAround(negator, statement);
    const inScope = new Set(scope);
    const affirmed = new Set(termsIn(words.filter((word) => !inScope.has(word))));
    const denied = termsIn(scope).filter((term) => !affirmed.has(term));
    const subject = before.filter(({ term, clause }) => term && clause === negator.clause);
    return { negator, scope, subject, denied: denied.length > 0 ? denied : termsIn(scope) };
  });
}

function negates({ text: written, folded, start, isName }: Word, { text, language }: Statement): boolean {
  if (isName && written !== written.toUpperCase()) return false;
  const onward = text.slice(start, start + 80).toLowerCase();
  const isNegator = NEGATORS[language]?.has(folded) || folded.endsWith("n't") || NEGATING_VERB.test(onward);
  return isNegator && !NOT_A_DENIAL.test(onward);
}

function scopeOfDenial(denial: Word, before: Word[], after: Word[]): Word[] | undefined {
  if (opensReport(after) || after[0]?.gap.includes(":")) return after;
  const that = before.findIndex(({ folded }) => folded === "that");
  return that >= 0 && after[0]?.clause !== denial.clause ? before.slice(that) : undefined;
}

/** Up to the end of the clause, or of a list such as "Linux, macOS or Windows". */
function scopeOf(after: Word[]): Word[] {
  const isReport = opensReport(after);
  const end = after.findIndex(
    ({ folded, gap }) =>
      (ENDS_SCOPE.has(folded) && !(isReport && folded === "and")) || /[;:()|—。]|\.\s/.test(gap),
  );
  const stretch = end < 0 ? after : after.slice(0, end);
  const comma = stretch.findIndex(({ gap }) => gap.includes(","));
  const isList = stretch.slice(comma).some(({ folded }) => folded === "or");
  return comma < 0 || isReport || isList ? stretch : stretch.slice(0, comma);
}

/** "(No) evidence that…" */
function opensReport(words: readonly Word[]): boolean {
  return words.slice(0, 3).some(({ folded }) => folded === "that");
}

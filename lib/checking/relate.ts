import type { Claim } from "../contract/validation.js";
import { languageOf } from "../text/dictionary.js";
import { shareIn } from "../text/words.js";
import { directionOf } from "./arithmetic/implied.js";
import { denial, isName, replacedWord, swappedNames } from "./doubts.js";
import { agrees, comparable } from "./figures/figure.js";
import { wordingOf } from "./quote.js";
import { readStatement, type Statement, termsIn, type Word } from "./statement.js";

export type Relation = "same" | "changed" | "contradicted" | "unrelated";

/** Two statements make one point if either has this share of its words in the other. */
const SAME_POINT = 0.6;

/** How a later statement stands to an earlier one. "changed" is the same statement with another figure, name or word. */
export function relate(before: string, after: string): Relation {
  if (wordingOf(before) === wordingOf(after)) return "same";
  const language = languageOf(`${before} ${after}`);
  const [a, b] = [readStatement(before, language), readStatement(after, language)];
  const hasOtherName = [namesBeyond(a, b), namesBeyond(b, a)].every(({ length }) => length > 0);
  const hasOtherFigure = a.mentions.some(({ figure }) => {
    const alike = b.mentions.filter((other) => comparable(figure, other.figure));
    return (
      alike.length > 0 && !alike.some((other) => agrees(figure, other.figure) || agrees(other.figure, figure))
    );
  });
  // "Acme costs $5" and "Initech costs $9" can both hold.
  if (hasOtherName && hasOtherFigure) return "unrelated";
  const replaced = replacedWord(a, b) && replacedWord(b, a);
  if (replaced && directionOf(before) * directionOf(after) < 0) return "contradicted";
  if (replaced) return hasOtherFigure ? "unrelated" : "changed";
  const [kept, known] = [sharedWords(a, b), sharedWords(b, a)];
  if (Math.max(kept, known) < SAME_POINT) return "unrelated";
  if (denial(a, b)) return "contradicted";
  if (hasOtherName || hasOtherFigure) return "changed";
  const addsFigure = b.mentions.some(
    ({ figure }) => !a.mentions.some((other) => agrees(figure, other.figure) || agrees(other.figure, figure)),
  );
  return known >= 0.75 && !addsFigure && namesBeyond(b, a).length === 0 ? "same" : "unrelated";
}

/** The key facts and the speech repeat the answer in other words. Each repeat takes the verdict of what it repeats. */
export function withOneVerdictAFact(claims: readonly Claim[]): Claim[] {
  const ofAnswer = claims.filter(({ origin }) => origin === "answer");
  const verdicts = new Map<Claim, Claim>();
  for (const repeat of claims.filter(({ origin }) => origin === "keyFacts" || origin === "spoken")) {
    const first = ofAnswer.find(
      (claim) => claim.verdict !== repeat.verdict && repeats(repeat.text, claim.text),
    );
    if (!first) continue;
    // A repeat may say less: it then inherits support, and a fault only where it has the figure at fault.
    const isWhole = repeats(first.text, repeat.text);
    if (repeat.verdict === "contradicted") verdicts.set(first, repeat);
    else if (
      first.verdict === "supported"
        ? !repeat.figure
        : isWhole || (first.figure && repeats(first.figure, repeat.text))
    )
      verdicts.set(repeat, first);
  }
  return claims.map((claim) => ({
    ...(verdicts.get(claim) ?? claim),
    text: claim.text,
    ...(claim.origin && { origin: claim.origin }),
  }));
}

/** Whether `text` has no word, figure or negation that `other` lacks. */
export function repeats(text: string, other: string): boolean {
  const language = languageOf(other);
  const [a, b] = [readStatement(text, language), readStatement(other, language)];
  const hasFigures = a.mentions.every(({ figure }) => b.mentions.some((each) => agrees(figure, each.figure)));
  return (
    hasFigures && [...a.terms].every((term) => b.terms.has(term)) && !denial(a, b) && !swappedNames(a, b)
  );
}

function namesBeyond({ words }: Statement, other: Statement): string[] {
  return termsIn(namesIn(words)).filter((term) => !other.terms.has(term));
}

/** The share of a statement's words, names aside, that the other has too. */
function sharedWords({ words }: Statement, other: Statement): number {
  const plain = termsIn(words.filter((word) => !namesIn(words).includes(word)));
  return plain.length === 0 ? 1 : shareIn(plain, other.terms);
}

function namesIn(words: readonly Word[]): Word[] {
  const isCapital = (word?: Word): boolean => /^\p{Lu}/u.test(word?.text ?? "");
  return words.filter(
    (word, index) => isName(word) || (isCapital(word) && (index > 0 || isCapital(words[1]))),
  );
}

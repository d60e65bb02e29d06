import { agrees, type Figure, sameNumber } from "../checking/figures/figure.js";
import { figuresIn, withoutFigures } from "../checking/figures/read.js";
import { termsOf } from "../text/terms.js";
import { wordsOf } from "../text/words.js";

/** A text reduced to what it is about and the particulars that it gives. */
export interface Statement {
  /** Its terms, apart from figures. */
  subject: ReadonlySet<string>;
  figures: readonly Figure[];
  names: ReadonlySet<string>;
  negated: boolean;
}

const NEGATION =
  /\b(?:not|no|never|cannot|nicht|keine?|nie|nunca|pas|jamais)\b|n['’]t\b|[不没未]|ない|ません/i;

/** The share of the shorter statement's subject that the other must have too. */
const SAME_SUBJECT = 0.6;
const SAME_WORDING = 0.8;

export function statementOf(raw: string, language: string): Statement {
  const text = raw.normalize("NFKC").replace(/\s+/g, " ");
  const figures = figuresIn(text, language);
  const rest = withoutFigures(text, figures);
  const capitalised = wordsOf(rest).filter(
    (word, index) => /^\p{Lu}/u.test(word) && (index > 0 || figures[0]?.start === 0),
  );
  return {
    subject: new Set(termsOf(rest, language)),
    figures,
    names: new Set(termsOf(capitalised.join(" "), language)),
    negated: NEGATION.test(text),
  };
}

/** Whether two sentences speak of the same thing and differ in a figure, a name or a "not". */
export function conflict(a: Statement, b: Statement): boolean {
  const shared = overlap(a.subject, b.subject);
  if (shared < SAME_SUBJECT) return false;
  if (figuresDiffer(a, b)) return true;
  if (a.negated !== b.negated) return shared >= SAME_WORDING;
  return hasOwn(a.names, b.subject) && hasOwn(b.names, a.subject) && sameApartFromNames(a, b);
}

/** Each gives a figure that the other lacks. */
export function figuresDiffer(a: Statement, b: Statement): boolean {
  return hasOwnFigure(a.figures, b.figures) && hasOwnFigure(b.figures, a.figures);
}

/** By value, so that neither another spelling, another unit nor honest rounding makes a figure new. */
export function hasOwnFigure(figures: readonly Figure[], others: readonly Figure[]): boolean {
  return figures.some((figure) => !others.some((other) => covers(figure, other) || covers(other, figure)));
}

/** A toll of 4 euros is another toll than one of 3.50, and no rounding of it. */
function covers(rounded: Figure, exact: Figure): boolean {
  const isOneDigit =
    rounded.bound === "exactly" && rounded.values.every((value) => value < 10 && Number.isInteger(value));
  const isSameUnit = rounded.unit?.size === exact.unit?.size;
  return agrees(rounded, exact) && (!isOneDigit || !isSameUnit || sameNumber(rounded, exact));
}

/** The share of the smaller set that is in the other too. */
export function overlap(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  const shared = [...a].filter((item) => b.has(item)).length;
  return shared / Math.max(1, Math.min(a.size, b.size));
}

/** The share of the larger set that is in the other too. */
export function likeness(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  return (overlap(a, b) * Math.min(a.size, b.size)) / Math.max(1, a.size, b.size);
}

export function hasOwn(items: ReadonlySet<string>, others: ReadonlySet<string>): boolean {
  return [...items].some((item) => !others.has(item));
}

function sameApartFromNames(a: Statement, b: Statement): boolean {
  const plain = ({ subject, names }: Statement): Set<string> =>
    new Set([...subject].filter((term) => !names.has(term)));
  return overlap(plain(a), plain(b)) >= SAME_WORDING;
}

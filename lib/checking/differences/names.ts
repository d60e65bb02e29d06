import {
  contrastedIn,
  isAbbreviated,
  isSubject,
  leadOf,
  type Name,
  namesIn,
  overlaps,
} from "../reading/names.js";
import { negationsIn } from "../reading/negations.js";
import { neighbours, type Statement, type Word } from "../reading/statement.js";
import { type Comparison, contradiction, type Difference, lack, restates, textOf } from "./difference.js";

/** Each name of the claim must be in the evidence, and the quote must not have another in its place. */
export function nameDifferences(comparison: Comparison): Difference[] {
  const { claim, quoted, context, mentions } = comparison;
  const nearby = [quoted, ...context];
  const nearbyNames = nearby.flatMap(namesIn);
  const isKnown = (word: Word): boolean =>
    mentions(word) || nearby.some(({ words }) => overlaps([word], words));
  // A passage from the middle of a page may say only "it" or "the company".
  const namesItsSubject = nearby.some((statement) =>
    namesIn(statement)
      .slice(0, 1)
      .some((name) => isSubject(name, statement)),
  );

  return namesIn(claim).flatMap((name) => {
    const claimed = textOf(name, claim);
    if (isSetApart(name, comparison)) return lack("subject", `The source sets ${claimed} apart from this.`);
    if (isWholeIn(name, quoted) || isAbbreviated(name, nearbyNames)) return [];
    const rival = rivalOf(name, comparison);
    if (rival && isSubject(name, claim)) {
      return lack("subject", `The source says this of ${textOf(rival, quoted)}, not of ${claimed}.`);
    }
    if (rival && restates(claim.words, comparison)) {
      return contradiction("name", `The source says ${textOf(rival, quoted)}, not ${claimed}.`);
    }
    const isNamed = rival ? name.every(isKnown) : name.some(isKnown);
    if (isNamed || (isSubject(name, claim) && !namesItsSubject)) return [];
    return lack("name", `The source does not name ${claimed}.`);
  });
}

/** Names that a translation cannot have changed: "LangGraph", or "Bradfield" amid Vietnamese or Chinese. */
export function untranslatedNameDifferences({ claim, mentions }: Comparison): Difference[] {
  const plain = claim.words.filter(({ isName, figure }) => !isName && !figure);
  const standsOut = plain.filter(({ text }) => /[^ -~]/.test(text)).length > plain.length / 2;
  const isKept = ({ text }: Word): boolean =>
    /[a-z][A-Z]/.test(text) || (standsOut && /^[A-Z][a-z]{4,}$/.test(text));
  return namesIn(claim)
    .filter((name) => name.every(isKept) && !name.some(mentions))
    .map((name) => lack("name", `The source does not name ${textOf(name, claim)}.`));
}

/** "Java compiles fast" from "Unlike Java, Go compiles fast". */
function isSetApart(name: Name, comparison: Comparison): boolean {
  const { claim, quoted } = comparison;
  if (!isSubject(name, claim) || !overlaps(name, contrastedIn(quoted)) || overlaps(name, contrastedIn(claim)))
    return false;
  return negationsIn(claim).length === negationsIn(quoted).length && restates(claim.words, comparison);
}

/** The name that the quote has in the place of this one, unless a sentence nearby has this one there. */
function rivalOf(name: Name, { claim, quoted, context }: Comparison): Name | undefined {
  const isBorneOut = context.some((statement) =>
    namesIn(statement).some(
      (other) =>
        overlaps(name, other) && isWholeIn(name, statement) && isInSamePlace(name, claim, other, statement),
    ),
  );
  if (isBorneOut) return undefined;
  const claimed = namesIn(claim);
  return namesIn(quoted).find((other) => {
    if (isWholeIn(other, claim) || isAbbreviated(other, claimed)) return false;
    if (!overlaps(name, other)) return isInSamePlace(name, claim, other, quoted);
    return name.length === other.length && isSubject(name, claim) === isSubject(other, quoted);
  });
}

/** After the same word, or for a name that opens its statement, before the same word. */
function isInSamePlace(a: Name, inA: Statement, b: Name, inB: Statement): boolean {
  if (leadOf(a, inA) !== leadOf(b, inB)) return false;
  const [first, second] = [neighbours(a, inA), neighbours(b, inB)];
  const side = first.before && second.before ? "before" : "after";
  return first[side] !== undefined && first[side].term === second[side]?.term;
}

function isWholeIn(name: Name, { words }: Statement): boolean {
  return name.every((word) => overlaps([word], words));
}

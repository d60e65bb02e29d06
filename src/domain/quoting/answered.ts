import { coverage, creditInContext, type Finding, type Match } from "./match.js";
import { follows, isFragment, type Quote } from "./quotes.js";

/** What is kept of the credit of a quote that gives no date to a "when", or no number to a "how many". */
const WITHOUT_KIND = 0.55;

/** How far the best of the quoted sentences answers the question, from 0 to 1, by rules alone. */
export function answeredByRules(matches: readonly Match[], quoted: readonly Quote[]): number {
  const given = matches.filter(({ quote }) => quoted.includes(quote) && !isFragment(quote));
  return Math.max(0, ...given.map((match) => answeredBy(match, given)));
}

/**
 * A quote must be about the right thing and say the right thing about it, so the two are measured apart:
 * a long name cannot make up for a missing verb.
 */
function answeredBy({ quote, findings, kind, offersKind }: Match, given: readonly Match[]): number {
  if (findings.length === 0) return 0;
  const isSubject = ({ identifies, inLabel }: Finding): boolean => identifies || inLabel > 0;
  const subject = coverage(findings.filter(isSubject), ({ inPassage, inLabel }) =>
    Math.max(inPassage, inLabel),
  );
  const predicate = findings.filter((finding) => !isSubject(finding));
  const saysSomething = predicate.some(({ framing }) => !framing);
  const asked = coverage(saysSomething ? predicate : findings.filter(isSubject), creditInContext(quote));
  // Many shared words are no accident, and then the missing ones are more likely reworded than absent.
  const shared = findings.filter(({ inQuote, inLabel }) => inQuote > inLabel).length;
  const next = given.find((other) => follows(other.quote, quote));
  const kindGiven = Math.max(offersKind, kind === "reason" ? (next?.offersKind ?? 0) : 0);
  return subject * asked ** (1 / Math.max(1, shared / 2)) * (WITHOUT_KIND + (1 - WITHOUT_KIND) * kindGiven);
}

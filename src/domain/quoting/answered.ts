import { isFragment } from "./choose.js";
import { coverage, creditInContext, type Finding, type Match } from "./match.js";
import { follows, type Quote } from "./quotes.js";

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
function answeredBy({ quote, findings, offersKind }: Match, given: readonly Match[]): number {
  if (findings.length === 0) return 0;
  const isSubject = ({ identifies, inLabel }: Finding): boolean => identifies || inLabel > 0;
  const subject = coverage(findings.filter(isSubject), ({ inPassage, inLabel }) =>
    Math.max(inPassage, inLabel),
  );
  const asked = coverage(
    findings.filter((finding) => !isSubject(finding)),
    creditInContext(quote),
  );
  const next = given.find((other) => follows(other.quote, quote));
  const kind = Math.max(offersKind, (next?.offersKind ?? 0) / 2);
  return subject * asked * (WITHOUT_KIND + (1 - WITHOUT_KIND) * kind);
}

import { differences } from "./compare.js";
import { type Comparison, restates } from "./differences/difference.js";
import type { Evidence } from "./evidence.js";
import type { ClaimToCheck } from "./extract.js";
import { contradictedBy, type Finding, supportedBy, unsupported } from "./finding.js";
import { shareIn } from "./sets.js";

export function judgeByRules(claim: ClaimToCheck, evidence: Evidence): Finding {
  const verbatim = evidence.verbatim(claim);
  if (verbatim) return supportedBy(verbatim);
  const best = evidence.matches(claim).find(({ line }) => line.isAsserted);
  if (!best || best.score === 0) return unsupported();
  const comparison = evidence.compare(claim, [best.line]);
  const [difference] = differences(comparison);
  if (difference?.verdict === "contradicted" && restates(comparison.claim.words, comparison))
    return contradictedBy(best.line, difference.note);
  if (difference) return unsupported(difference.note);
  return coverage(comparison) >= 0.7 ? supportedBy(best.line) : unsupported();
}

export function coverage({ claim, quoted, context }: Comparison): number {
  return shareIn(
    [...claim.terms],
    [quoted, ...context].flatMap(({ terms }) => [...terms]),
  );
}

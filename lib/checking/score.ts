import type { Verdict } from "../contract/validation.js";

export interface Findings {
  verdicts: readonly Verdict[];
  /** How much of the question was answered, from 0 to 1. */
  answered: number;
  /** Open gaps that the question touches. */
  openGaps: number;
  invalidCitations: number;
}

const KEPT_PER_CONTRADICTION = 0.5;
const KEPT_PER_FLAW = 0.9;
/** A model that lists many gaps must not sink an answer by length alone. */
const MOST_FLAWS_COUNTED = 3;
const LEAST_ANSWERED = 0.5;

/** How well the sources back an answer, from 0 to 100. It is not the chance that the answer is true. */
export function scoreOf({ verdicts, answered, openGaps, invalidCitations }: Findings): number {
  const support = verdicts.length === 0 ? 0 : count(verdicts, "supported") / verdicts.length;
  const consistency = KEPT_PER_CONTRADICTION ** count(verdicts, "contradicted");
  return Math.round(
    100 * support * consistency * answered * keptAfter(openGaps) * keptAfter(invalidCitations),
  );
}

/** However low the threshold, a contradicted, unbacked or off-topic answer is not validated. */
export function isValidated(findings: Findings, threshold: number): boolean {
  return (
    scoreOf(findings) >= threshold &&
    findings.answered >= LEAST_ANSWERED &&
    count(findings.verdicts, "supported") > 0 &&
    count(findings.verdicts, "contradicted") === 0
  );
}

/**
 * The round to keep: a validated one, then the highest score, then the one that answers more, then the last.
 * Workflows call this, so a change to it needs a patch there.
 */
export function bestRound<Round extends { score: number; validated: boolean; answered?: number }>(
  first: Round,
  ...later: Round[]
): Round {
  const rank = ({ validated, score, answered = 0 }: Round): number =>
    (validated ? 1_000 : 0) + score + answered / 2;
  return later.reduce((best, round) => (rank(round) >= rank(best) ? round : best), first);
}

function count(verdicts: readonly Verdict[], wanted: Verdict): number {
  return verdicts.filter((verdict) => verdict === wanted).length;
}

function keptAfter(flaws: number): number {
  return KEPT_PER_FLAW ** Math.min(flaws, MOST_FLAWS_COUNTED);
}

import { differences } from "./compare.js";
import { type Comparison, type Difference, restates } from "./differences/difference.js";
import { doubtAbout, replacedWord } from "./doubts.js";
import type { Evidence, Line } from "./evidence.js";
import type { ClaimToCheck } from "./extract.js";
import { contradictedBy, type Judgement, supportedBy, unsupported } from "./judgement.js";
import { ideasIn } from "./reading/names.js";
import { isSimilar } from "./reading/similar-words.js";
import { termsIn, type Word } from "./reading/statement.js";

/** A claim beside the sentence that is most like it. */
export interface Alignment {
  line: Line;
  /** That sentence and the few that hold the rest of the claim, in the order of the evidence. */
  lines: Line[];
  comparison: Comparison;
  difference: Difference | undefined;
}

/** What a small entailment model makes of an alignment, as probabilities. */
export interface Inference {
  entails: number;
  contradicts: number;
}

/** Sentences tried for each claim. The first is not always the one with the right figure. */
const CANDIDATES = 3;
const NEARLY_AS_GOOD = 0.9;
/** A claim of so few ideas needs them all. A longer one is seldom in its source's words, and needs half. */
const SHORT_CLAIM = 4;
/** Such models call most paraphrases neutral, so a modest probability already tells. */
const ENTAILED = 0.1;
const CONTRADICTED = 0.9;

/** The verdict of rules alone. */
export function verdictByRules(claim: ClaimToCheck, evidence: Evidence): Judgement {
  const verbatim = evidence.verbatim(claim);
  if (verbatim) return supportedBy(verbatim);
  const alignment = align(claim, evidence);
  return alignment ? verdictOnAlignment(alignment, evidence) : unsupported();
}

/** Of the sentences that match about equally well, the first that nothing is wrong with; else the best. */
export function align(claim: ClaimToCheck, evidence: Evidence): Alignment | undefined {
  const matches = evidence
    .matches(claim)
    .filter(({ line, score }) => line.stance === "asserted" && score > 0);
  let best: Alignment | undefined;
  for (const { line, score } of matches.slice(0, CANDIDATES)) {
    if (score < (matches[0]?.score ?? 0) * NEARLY_AS_GOOD) break;
    const comparison = evidence.compare(claim, [line]);
    const lines = [line, ...evidence.complement(claim, line)].sort(
      (a, b) => a.source - b.source || a.start - b.start,
    );
    const alignment = { line, lines, comparison, difference: differences(comparison)[0] };
    if (!alignment.difference) return alignment;
    best ??= alignment;
  }
  return best;
}

export function verdictOnAlignment(alignment: Alignment, evidence: Evidence): Judgement {
  const { line, lines, comparison, difference } = alignment;
  const isRestated = restates(comparison.claim.words, comparison);
  if (difference?.verdict === "contradicted" && (isRestated || difference.about !== "figure")) {
    return contradictedBy(line, difference.note);
  }
  if (difference) return unsupported(difference.note);
  const stated = lines.flatMap((each) => evidence.read(each).words);
  // Names and figures have been compared already, and may be written in other ways.
  const isFound = (word: Word): boolean =>
    word.isName || word.figure !== undefined || stated.some((other) => isSimilar(word, other));
  const ideas = ideasIn(comparison.claim);
  const found = ideas.filter((words) => words.some(isFound)).length;
  if (found < (ideas.length <= SHORT_CLAIM ? ideas.length : ideas.length / 2)) return unsupported();
  const objection = doubtAbout(comparison, new Set(termsIn(stated)));
  return objection ? unsupported(objection) : supportedBy(line);
}

/** The model tells paraphrase from mere likeness. It cannot excuse a difference, and cannot contradict on its word alone. */
export function verdictWithInference(alignment: Alignment, { entails, contradicts }: Inference): Judgement {
  const { line, comparison, difference } = alignment;
  const isContradicted = contradicts >= CONTRADICTED;
  if (difference?.verdict === "contradicted" && isContradicted) return contradictedBy(line, difference.note);
  if (difference) return unsupported(difference.note);
  const replaced = isContradicted && replacedWord(comparison);
  if (replaced) return contradictedBy(line, replaced);
  const isRepeated = [...comparison.claim.terms].every((term) => comparison.quoted.terms.has(term));
  const follows =
    (entails >= ENTAILED && entails > contradicts) ||
    (isRepeated && contradicts < ENTAILED && !doubtAbout(comparison, comparison.quoted.terms));
  return follows ? supportedBy(line) : unsupported();
}

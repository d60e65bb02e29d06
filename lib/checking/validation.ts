import { asSentences } from "../answers/aloud.js";
import { dialogue } from "../answers/phrases/dialogue.js";
import { type Phrases, phrasebook } from "../answers/phrases/phrasebook.js";
import type { Claim, Gap, Validation } from "../contract/validation.js";
import { type GapReview, settleGaps } from "./gaps.js";
import { isValidated, scoreOf } from "./score.js";

/** The validator's view of an answer as a whole. It holds no score and no verdict on any claim. */
export interface Review extends GapReview {
  answered: number;
  assessment: string;
  /** A spoken remark to the researcher, written without knowing the verdicts. */
  remark: string;
}

export interface Case {
  claims: Claim[];
  review: Review;
  invalidCitations: number;
  /** The conversation's open gaps, and those of this turn's earlier rounds. */
  knownGaps: readonly Gap[];
  turn: number;
  round: number;
  language: string;
  threshold: number;
}

const MOST_CORRECTIONS = 3;

export function validationOf({
  claims,
  review,
  invalidCitations,
  knownGaps,
  language,
  ...rest
}: Case): Validation {
  const verdicts = claims.map(({ verdict }) => verdict);
  // Only evidence closes a gap: an answer with nothing supported, or something wrong, leaves it open.
  const sound = verdicts.includes("supported") && !verdicts.includes("contradicted");
  const gapReview = sound
    ? review
    : { ...review, closed: [], stillOpen: [...review.stillOpen, ...review.closed] };
  const idPrefix = `${rest.turn}.${rest.round}`;
  const { gaps, closedGaps } = settleGaps(knownGaps, gapReview, { idPrefix, language });

  const { answered } = review;
  const findings = { verdicts, answered, openGaps: gaps.length, invalidCitations };
  const [score, validated] = [scoreOf(findings), isValidated(findings, rest.threshold)];

  // Code words the faults and the verdict, so that no model can leave them out. The model's remark
  // and assessment took the claims to be right: the one gives way to faults, and the other follows them.
  const say = phrasebook(language);
  const faults = faultsOf(claims, validated, say);
  const assessment = asSentences([...faults, review.assessment]);
  const wishes = gaps.slice(0, 1).map(({ text }) => dialogue(language).stillOpen(text));
  const spoken = asSentences([
    ...(faults.length > 0 ? [...faults, ...wishes] : [review.remark]),
    ...closedGaps.slice(0, 2).map(({ text }) => say.gapClosed(text)),
    validated ? say.validated(score) : say.notValidated(score),
  ]);
  return { score, validated, assessment, claims, gaps, closedGaps, spoken, answered, invalidCitations };
}

/** What is left for the validator to say, once it has struck these claims aloud. */
export function yetToSay({ spoken }: Validation, heard: readonly Claim[], language: string): string {
  const say = phrasebook(language);
  return heard.reduce((rest, claim) => rest.replace(faultOf(claim, say), ""), spoken);
}

/** Every contradiction, and each unsupported claim that was heard; else the first that sank the answer. */
function faultsOf(claims: readonly Claim[], validated: boolean, say: Phrases): string[] {
  const worded = (some: Claim[]): string[] => [...new Set(some.map((claim) => faultOf(claim, say)))];
  const corrections = worded(claims.filter(({ verdict }) => verdict === "contradicted"));
  const unsupported = claims.filter(({ verdict }) => verdict === "unsupported");
  const heard = unsupported.filter(({ origin }) => origin === "spoken");
  const doubts = heard.length > 0 || validated ? heard : unsupported.slice(0, 1);
  return [...corrections.slice(0, MOST_CORRECTIONS), ...worded(doubts)].filter(Boolean);
}

/** Empty for a sound claim. */
function faultOf({ verdict, text, cell, calculation, quote }: Claim, say: Phrases): string {
  if (verdict === "unsupported") return asSentences([say.unsupported(cell ?? text)]);
  const truth = cell ?? calculation ?? quote;
  return verdict === "contradicted" && truth ? asSentences([say.correction(truth)]) : "";
}

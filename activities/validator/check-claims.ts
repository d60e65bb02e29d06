import type { ClaimToCheck } from "../../lib/checking/extract.js";
import type { Finding, Judgement } from "../../lib/checking/findings.js";
import type { Opinion } from "../../lib/checking/opinion.js";
import { withOneVerdictAFact } from "../../lib/checking/relate.js";
import { verdictWithInference } from "../../lib/checking/wording.js";
import type { Candidate } from "../../lib/contract/research.js";
import type { Claim } from "../../lib/contract/validation.js";
import type { CrossEncoders, Entailer } from "../../lib/providers/cross-encoders/cross-encoders.js";
import { ProviderError } from "../../lib/providers/error.js";
import type { Model } from "../../lib/providers/model/model.js";
import { type Answer, askVerdicts } from "./ask-verdicts.js";
import { Examiner, type Sources } from "./examiner.js";

export interface Checkers {
  model: Model | null;
  crossEncoders: CrossEncoders;
}

export interface CheckInput extends Sources {
  claims: readonly ClaimToCheck[];
  /** Set where code found the claims in a text. Any that the model finds to state no fact is then left out. */
  dropsRemarks?: boolean;
  signal: AbortSignal;
}

/** One verdict a claim, in order. A model, if there is one, reads; code verifies its quotes and figures. */
export async function checkClaims(
  { model, crossEncoders }: Checkers,
  { claims, passages, titles, dropsRemarks, signal }: CheckInput,
): Promise<Claim[]> {
  const examiner = new Examiner({ passages, titles }, signal);
  const reader = passages.some((passage) => passage.trim()) ? model : null;
  const answers = reader ? await askVerdicts(reader, claims, examiner, signal) : [];
  const opinions = answers.map(opinionIn);
  let findings = await examiner.examine(claims, opinions);

  // What code only doubts, the model reads again. Its second word stands.
  const doubted = claims.flatMap((claim, index) => {
    const doubt = findings[index]?.doubt;
    return doubt ? { ...claim, doubt, index } : [];
  });
  if (reader && doubted.length > 0) {
    const again = await askVerdicts(reader, doubted, examiner, signal);
    for (const [at, { index }] of doubted.entries())
      opinions[index] = opinionIn(again[at]) ?? opinions[index] ?? null;
    findings = await examiner.examine(claims, opinions);
  }

  const checked: Claim[] = [];
  for (const [index, { text, origin }] of claims.entries()) {
    const [finding, answer] = [findings[index], answers[index]];
    if (!finding || (finding.isRemark && dropsRemarks)) continue;
    const judgement = await withEntailer(finding, crossEncoders.entailer, signal);
    const excuse = answer && "missing" in answer ? `${answer.missing}, so this was checked without it.` : "";
    const doubt =
      judgement.verdict === "supported" ? undefined : doubted.find((each) => each.index === index)?.doubt;
    const note = [excuse, judgement.note ?? doubt].filter(Boolean).join(" ");
    checked.push({ text, ...judgement, ...(note && { note }), ...(origin && { origin }) });
  }
  return withOneVerdictAFact(checked);
}

export function textsOf(sources: readonly Candidate[]): Sources {
  return {
    passages: sources.map(({ passage }) => passage),
    titles: sources.map(({ title, heading = "" }) => `${title} ${heading}`),
  };
}

function opinionIn(answer: Answer | undefined): Opinion | null {
  return answer && "verdict" in answer ? answer : null;
}

async function withEntailer(
  { judgement, likeness }: Finding,
  entailer: Entailer | null,
  signal: AbortSignal,
): Promise<Judgement> {
  if (!likeness || !entailer?.supports(likeness.language)) return judgement;
  try {
    const [inference] = await entailer.entail([{ premise: likeness.premise, claim: likeness.claim }], signal);
    return inference ? verdictWithInference(likeness, inference) : judgement;
  } catch (error) {
    if (!(error instanceof ProviderError)) throw error;
    return {
      ...judgement,
      note: judgement.note ?? "The entailment model failed, so this was checked by rules alone.",
    };
  }
}

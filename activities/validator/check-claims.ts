import { setImmediate } from "node:timers/promises";
import { confirm } from "../../lib/checking/confirm.js";
import { Evidence } from "../../lib/checking/evidence.js";
import type { ClaimToCheck } from "../../lib/checking/extract.js";
import type { Judgement } from "../../lib/checking/judgement.js";
import type { Claim } from "../../lib/contract/validation.js";
import type { CrossEncoders } from "../../lib/providers/cross-encoders/cross-encoders.js";
import type { Model } from "../../lib/providers/model/model.js";
import { askVerdicts } from "./ask-verdicts.js";
import { checkLocally } from "./check-locally.js";

export interface Checkers {
  model: Model | null;
  crossEncoders: CrossEncoders;
}

export interface CheckInput {
  claims: readonly ClaimToCheck[];
  passages: readonly string[];
  signal: AbortSignal;
}

/** One verdict a claim, in order. A model, if there is one, gives its opinion; code has the last word. */
export async function checkClaims(
  { model, crossEncoders }: Checkers,
  { claims, passages, signal }: CheckInput,
): Promise<Claim[]> {
  const evidence = new Evidence(passages);
  const answers =
    model && evidence.lines.length > 0 ? await askVerdicts(model, claims, evidence, signal) : [];

  const judgementOn = async (claim: ClaimToCheck, index: number): Promise<Judgement> => {
    const answer = answers[index];
    if (answer && "verdict" in answer) return confirm(claim, answer, evidence);
    const judgement = await checkLocally(claim, evidence, crossEncoders.entailer, signal);
    if (!answer) return judgement;
    return {
      ...judgement,
      note: `${answer.missing}, so this was checked without it. ${judgement.note ?? ""}`.trim(),
    };
  };

  const checked: Claim[] = [];
  for (const [index, claim] of claims.entries()) {
    // The rules never wait, so heartbeats and other turns get their chance here.
    await setImmediate();
    signal.throwIfAborted();
    checked.push({
      text: claim.text,
      ...(await judgementOn(claim, index)),
      ...(claim.origin && { origin: claim.origin }),
    });
  }
  return checked;
}

import { checkClaims } from "../../../activities/validator/check-claims.js";
import { Evidence } from "../../../lib/checking/evidence.js";
import { examine } from "../../../lib/checking/examine.js";
import { claimsIn } from "../../../lib/checking/extract.js";
import { NO_CROSS_ENCODERS } from "../../../lib/providers/cross-encoders/cross-encoders.js";

/** With no model of any kind. */
export function byRules(text: string, passages: string | string[], cited: number[] = []) {
  return examine([{ text, cited }], new Evidence([passages].flat()))[0].judgement;
}

/** A model calls the claim supported and quotes the passage's first sentence, unless told otherwise. */
export function afterModel(text: string, passages: string | string[], opinion = {}) {
  const evidence = new Evidence([passages].flat());
  const quote = evidence.excerpts[0]?.text ?? "";
  return examine([{ text, cited: [1] }], evidence, [
    { verdict: "supported", source: 1, quote, ...opinion },
  ])[0];
}

/** The claims of a whole text, with no model of any kind. */
export function checkText(text: string, ...passages: string[]) {
  const input = { claims: claimsIn(text), passages, signal: new AbortController().signal };
  return checkClaims({ model: null, crossEncoders: NO_CROSS_ENCODERS }, input);
}

import { align, verdictOnAlignment, verdictWithInference } from "../../lib/checking/by-rules.js";
import type { Evidence } from "../../lib/checking/evidence.js";
import type { ClaimToCheck } from "../../lib/checking/extract.js";
import { type Judgement, supportedBy, unsupported } from "../../lib/checking/judgement.js";
import type { Entailer } from "../../lib/providers/cross-encoders/cross-encoders.js";
import { ProviderError } from "../../lib/providers/error.js";

/** Bounds the entailer's work: it reads one premise a claim, of at most this length. */
const PREMISE_CHARACTERS = 1_200;

/** A verdict without a language model: by rules, and by the entailer where they leave room for doubt. */
export async function checkLocally(
  claim: ClaimToCheck,
  evidence: Evidence,
  entailer: Entailer | null,
  signal: AbortSignal,
): Promise<Judgement> {
  const verbatim = evidence.verbatim(claim);
  if (verbatim) return supportedBy(verbatim);
  const alignment = align(claim, evidence);
  if (!alignment) return unsupported();
  const byRules = verdictOnAlignment(alignment, evidence);
  const { comparison, difference, line, lines } = alignment;
  const isSettled = byRules.verdict === "contradicted" || difference?.verdict === "unsupported";
  const isReadable = [comparison.claim, comparison.quoted].every(({ language }) =>
    entailer?.supports(language),
  );
  if (!entailer || isSettled || !isReadable) return byRules;

  const whole = lines.map(({ text }) => text).join(" ");
  const premise = whole.length <= PREMISE_CHARACTERS ? whole : line.text.slice(0, PREMISE_CHARACTERS);
  try {
    const [inference] = await entailer.entail([{ premise, claim: claim.text }], signal);
    return inference ? verdictWithInference(alignment, inference) : byRules;
  } catch (error) {
    if (!(error instanceof ProviderError)) throw error;
    return {
      ...byRules,
      note: byRules.note ?? "The entailment model failed, so this was checked by rules alone.",
    };
  }
}

import type { Speaker, Validation, Verdict } from "../../client/index.js";

export const SPEAKER_NAMES: Record<Speaker, string> = { researcher: "Researcher", validator: "Validator" };

export const VERDICT_NAMES: Record<Verdict, string> = {
  contradicted: "Contradicted",
  unsupported: "Unsupported",
  supported: "Supported",
};

/** A whole answer's outcome, with the verdict whose look it takes. */
export function outcomeOf({ validated, claims }: Validation): { title: string; tone: Verdict } {
  if (validated) return { title: "Validated", tone: "supported" };
  return claims.some(({ verdict }) => verdict === "contradicted")
    ? { title: "Contradicted by the sources", tone: "contradicted" }
    : { title: "Not validated", tone: "unsupported" };
}

export const VERDICTS_BY_CONCERN: Verdict[] = ["contradicted", "unsupported", "supported"];

import type { Claim, Speaker, Validation, Verdict } from "../../client/index.js";
import { dotted } from "./format.js";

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

/** The same for a text of the user's own, which has no score. */
export function outcomeOfText(claims: Claim[]): { title: string; tone: Verdict } {
  const worst = VERDICTS_BY_CONCERN.find((wanted) => claims.some(({ verdict }) => verdict === wanted));
  if (!worst) return { title: "Nothing to check", tone: "unsupported" };
  const titles = {
    contradicted: "Contradicted by the files",
    unsupported: "Not all of it is in the files",
    supported: "The files back every claim",
  };
  return { title: titles[worst], tone: worst };
}

export function tallyOf(claims: Claim[]): string {
  const verdicts = VERDICTS_BY_CONCERN.map((wanted) => {
    const { length } = claims.filter(({ verdict }) => verdict === wanted);
    return length > 0 && `${length} ${wanted}`;
  });
  return dotted(...verdicts) || "No claim to check";
}

/** What the source has in place of a contradicted claim. */
export function correctionOf({ cell, note, figure, quote }: Claim): string {
  if (cell) return `The source has ${cell}.`;
  return note && (figure || !quote) ? note : `The source says: “${quote}”`;
}

/** A doubted claim's verdict with its correction, for wherever its marks cannot go. Null if it is supported. */
export function doubtOf(claim: Claim): string | null {
  if (claim.verdict === "supported") return null;
  return claim.verdict === "contradicted"
    ? `Contradicted. ${correctionOf(claim)}`
    : "Unsupported: no source was found to say this.";
}

/** The claim of a table's row has pipes between its cells. */
export function wordsOf({ text }: Claim): string {
  return text.replaceAll(" | ", " · ");
}

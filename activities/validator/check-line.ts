import { cancellationSignal } from "@temporalio/activity";
import { dialogue } from "../../lib/answers/phrases/dialogue.js";
import type { SpokenLine } from "../../lib/answers/written-draft.js";
import type { ClaimToCheck } from "../../lib/checking/extract.js";
import { asHeard, claimsOfLine, isStrike, sameClaim } from "../../lib/checking/heard.js";
import { withOneVerdictAFact } from "../../lib/checking/relate.js";
import type { Claim } from "../../lib/contract/validation.js";
import { loadRound } from "../../lib/store/turns/rounds.js";
import type { Dependencies } from "../dependencies.js";
import { turnModel } from "../steps/paid-calls.js";
import { type Checkers, type CheckInput, checkClaims, textsOf } from "./check-claims.js";

/** The verdict that a sentence had before it was heard. Null if it states no fact. */
export interface Settled {
  text: string;
  claim: Claim | null;
}

export interface CheckedLine {
  /** What is heard: the line itself, or its sound sentences and the validator's strikes. */
  lines: SpokenLine[];
  settled: Settled[];
}

export interface LineCheckActivities {
  checkLine(turnId: string, line: SpokenLine): Promise<CheckedLine>;
}

export function lineCheckActivities(dependencies: Dependencies): LineCheckActivities {
  const { database, crossEncoders } = dependencies;
  return {
    async checkLine(turnId, line) {
      const toCheck = claimsOfLine(line);
      if (toCheck.length === 0) return { lines: [line], settled: [] };
      const { sources } = await loadRound(database, { turnId, round: line.round });
      const claims = await checkClaims(
        { model: turnModel(dependencies, turnId), crossEncoders },
        { claims: toCheck, ...textsOf(sources), dropsRemarks: true, signal: cancellationSignal() },
      );
      const settled = toCheck.map(({ text }) => ({ text, claim: sameClaim({ text }, claims) ?? null }));
      const heard = asHeard(line, claims, sources);
      if (!heard.some(isStrike)) return { lines: [line], settled };
      const lines = heard.map((said, index) => ({
        ...line,
        speaker: said.speaker,
        sentence: line.sentence + index,
        text: said.text,
        language: isStrike(said) ? dialogue(line.language).language : line.language,
        before: undefined,
      }));
      return { lines, settled };
    },
  };
}

/** Checks a draft's claims, but for those that were settled as they were spoken. */
export async function checkUnsettled(
  checkers: Checkers,
  input: CheckInput,
  settled: readonly Settled[],
): Promise<Claim[]> {
  // Under a heading that names a year, the same words make another claim.
  const settledAs = (claim: ClaimToCheck): Settled | undefined =>
    /\d/.test(claim.under ?? "") ? undefined : sameClaim(claim, settled);
  const open = input.claims.filter((claim) => !settledAs(claim));
  const checked = open.length > 0 ? await checkClaims(checkers, { ...input, claims: open }) : [];
  const heard = new Set<Claim>();
  const claims = input.claims.flatMap((claim): Claim[] => {
    const known = settledAs(claim);
    if (!known) return checked[0]?.text === claim.text ? checked.splice(0, 1) : [];
    if (!known.claim) return [];
    const asWritten = { ...known.claim, text: claim.text, origin: claim.origin };
    heard.add(asWritten);
    return [asWritten];
  });
  // What was heard stands, unless the written answer shows it to be wrong: that must be corrected aloud.
  return withOneVerdictAFact(claims).map((claim, index) => {
    const own = claims[index] ?? claim;
    return heard.has(own) && claim.verdict !== "contradicted" ? own : claim;
  });
}

import { cancellationSignal } from "@temporalio/activity";
import { dialogue } from "../../lib/answers/phrases/dialogue.js";
import type { SpokenLine } from "../../lib/answers/written-draft.js";
import type { ClaimToCheck } from "../../lib/checking/extract.js";
import { asHeard, claimsOfLine, isStrike, sameClaim } from "../../lib/checking/heard.js";
import { wordingOf } from "../../lib/checking/quote.js";
import { withOneVerdictAFact } from "../../lib/checking/relate.js";
import type { Source } from "../../lib/contract/research.js";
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

/** Less than the examiner would start a process for. */
const FIRST_LOOK_CHARACTERS = 20_000;
/** A claim that cites nothing is shown this many passages in any case. */
const ALWAYS_SHOWN = 3;

export function lineCheckActivities(dependencies: Dependencies): LineCheckActivities {
  const { database, crossEncoders } = dependencies;
  return {
    async checkLine(turnId, line) {
      const toCheck = claimsOfLine(line);
      if (toCheck.length === 0) return { lines: [line], settled: [] };
      const { sources } = await loadRound(database, { turnId, round: line.round });
      const checkers = { model: turnModel(dependencies, turnId), crossEncoders };
      const claims = await checkSpoken(checkers, toCheck, sources);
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

/**
 * A listener waits, so the first look is at the likeliest passages. Speech cites nothing, so that look
 * can miss: before a sentence is struck, it is read with all of them.
 */
async function checkSpoken(checkers: Checkers, claims: ClaimToCheck[], sources: Source[]): Promise<Claim[]> {
  const check = (some: ClaimToCheck[], evidence: Source[]): Promise<Claim[]> =>
    checkClaims(checkers, {
      claims: some,
      ...textsOf(evidence),
      dropsRemarks: true,
      signal: cancellationSignal(),
    });
  const first = await check(claims, onlyThese(sources, likeliestFor(claims, sources)));
  const failed = first.filter(({ verdict }) => verdict !== "supported");
  if (failed.length === 0 || sources.length <= ALWAYS_SHOWN) return first;
  const cited = sources.map(({ n }) => n);
  const again = claims.filter((claim) => sameClaim(claim, failed)).map((claim) => ({ ...claim, cited }));
  return [...first.filter((claim) => !failed.includes(claim)), ...(await check(again, sources))];
}

/** The numbers of the passages with the most of the claims' words, as many as are quickly read. */
function likeliestFor(claims: ClaimToCheck[], sources: Source[]): number[] {
  const words = [
    ...new Set(claims.flatMap(({ text, follows = "" }) => wordingOf(`${follows} ${text}`).split(" "))),
  ];
  const ranked = sources
    .map(({ n, passage }) => ({ n, text: passage.toLowerCase() }))
    .map(({ n, text }) => ({
      n,
      size: text.length,
      shared: words.filter((word) => text.includes(word)).length,
    }))
    .sort((a, b) => b.shared - a.shared);
  let room = FIRST_LOOK_CHARACTERS;
  return ranked.flatMap(({ n, size }) => {
    room -= size;
    return room >= 0 ? n : [];
  });
}

/** The other sources are blanked and not left out, so that each keeps its number. */
export function onlyThese(sources: readonly Source[], numbers: readonly number[]): Source[] {
  return sources.map((source) => (numbers.includes(source.n) ? source : { ...source, passage: "" }));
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

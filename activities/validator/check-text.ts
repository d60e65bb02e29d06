import { cancellationSignal } from "@temporalio/activity";
import { type ClaimToCheck, claimsIn } from "../../lib/checking/extract.js";
import type { CheckRequest, CheckResult, TopicCheckResult } from "../../lib/contract/checks.js";
import { LIMITS } from "../../lib/contract/limits.js";
import type { Source } from "../../lib/contract/research.js";
import type { Verdict } from "../../lib/contract/validation.js";
import { NO_CROSS_ENCODERS } from "../../lib/providers/cross-encoders/cross-encoders.js";
import { loadCheck, saveCheckResult } from "../../lib/store/checks.js";
import { languageOf } from "../../lib/text/dictionary.js";
import type { Dependencies } from "../dependencies.js";
import { gatherEvidence } from "../researcher/evidence/gather.js";
import { finalFailure } from "../steps/failures.js";
import { meteredModel } from "../steps/paid-calls.js";
import { type Checkers, checkClaims, textsOf } from "./check-claims.js";

/** The id of a stored check. A workflow that release 0.1.0 began has the whole request instead. */
export type CheckTask = { id: string } | CheckRequest;
export type CheckOutcome = { verdicts: Verdict[] } | CheckResult;

export interface CheckActivities {
  checkAgainstEvidence(task: CheckTask): Promise<CheckOutcome>;
}

const PASSAGES_A_CLAIM = 4;

export function checkActivities(dependencies: Dependencies): CheckActivities {
  const { database } = dependencies;
  return {
    async checkAgainstEvidence(task) {
      if (!("id" in task)) return againstEvidence(checkersOf(dependencies, null), task);
      const stored = await loadCheck(database, task.id);
      if (!stored) throw finalFailure("Its caller has left.", "CheckAbandoned");
      const [{ request }, checkers] = [stored, checkersOf(dependencies, stored.user)];
      const result = await ("evidence" in request
        ? againstEvidence(checkers, request)
        : againstDocuments(dependencies, checkers, request));
      await saveCheckResult(database, task.id, result);
      return { verdicts: result.claims.map(({ verdict }) => verdict) };
    },
  };
}

async function againstEvidence(
  checkers: Checkers,
  { claims, text = "", evidence }: CheckRequest,
): Promise<CheckResult> {
  const toCheck = claims?.map((claim) => ({ text: claim, cited: [] })) ?? claimsOf(text);
  const input = { claims: toCheck, passages: evidence, dropsRemarks: !claims, signal: cancellationSignal() };
  return { claims: await checkClaims(checkers, input) };
}

/** Each claim is searched for by itself, and cites what was found for it. */
async function againstDocuments(
  dependencies: Dependencies,
  checkers: Checkers,
  { text, conversationId }: { text: string; conversationId: string },
): Promise<TopicCheckResult> {
  const signal = cancellationSignal();
  // Reranking for every claim would take longer than the check.
  const tools = { ...dependencies, crossEncoders: NO_CROSS_ENCODERS };
  const search = {
    conversationId,
    language: languageOf(text),
    pages: [],
    extra: [],
    limit: PASSAGES_A_CLAIM,
    signal,
  };
  const found = new Map<string, Source>();
  const toCheck = claimsOf(text);
  for (const claim of toCheck) {
    const inContext = [claim.under, claim.follows, claim.columns, claim.text].filter(Boolean).join(" ");
    const { sources } = await gatherEvidence(tools, {
      ...search,
      question: claim.text,
      queries: [inContext],
    });
    for (const source of sources) {
      const known = found.get(source.passage) ?? { ...source, n: found.size + 1 };
      found.set(source.passage, known);
      claim.cited.push(known.n);
    }
  }

  const all = [...found.values()];
  const claims = await checkClaims(checkers, {
    claims: toCheck,
    ...textsOf(all),
    dropsRemarks: true,
    signal,
  });
  const quoted = [...new Set(claims.flatMap(({ quotes = [] }) => quotes.map(({ source }) => source)))];
  const renumbered = (source: number): number => quoted.indexOf(source) + 1;
  return {
    claims: claims.map(({ source, quotes = [], ...claim }) => ({
      ...claim,
      source: source && renumbered(source),
      quotes: quotes.map((quote) => ({ ...quote, source: renumbered(quote.source) })),
    })),
    sources: quoted.map((n) => ({ ...(all[n - 1] as Source), n: renumbered(n) })),
  };
}

function claimsOf(text: string): ClaimToCheck[] {
  const claims = claimsIn(text);
  if (claims.length <= LIMITS.checkTextClaims) return claims;
  throw finalFailure(
    `The text has ${claims.length} claims, and ${LIMITS.checkTextClaims} is the most: send it in parts.`,
    "TooManyClaims",
  );
}

function checkersOf(dependencies: Dependencies, user: string | null): Checkers {
  return { model: meteredModel(dependencies, user), crossEncoders: dependencies.crossEncoders };
}

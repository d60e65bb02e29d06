import type { Evidence } from "../../domain/claims/evidence.js";
import type { ClaimToCheck } from "../../domain/claims/extract.js";
import type { Finding } from "../../domain/claims/finding.js";
import { judgeByRules } from "../../domain/claims/judge.js";
import type { Entailer } from "../../providers/judging/judges.js";

export async function judgeLocally(
  claim: ClaimToCheck,
  evidence: Evidence,
  _entailer: Entailer | null,
  _signal: AbortSignal,
): Promise<Finding> {
  return judgeByRules(claim, evidence);
}

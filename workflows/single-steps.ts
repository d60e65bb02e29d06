import type { CheckRequest, CheckResult } from "../lib/contract/checks.js";
import { step } from "./steps.js";

/** The validator alone, on anyone's claims and evidence. */
export function check(request: CheckRequest): Promise<CheckResult> {
  return step(`Check ${request.claims.length} claims`).checkAgainstEvidence(request);
}

/** One firing of a watch's schedule: it queues the question in its conversation. */
export function watchRun(key: string, watchId: string): Promise<void> {
  return step("Queue the watch's question").queueWatchRun(key, watchId);
}

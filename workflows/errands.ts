import type { CheckRequest, CheckResult } from "../lib/contract/checks.js";
import { quick, step } from "./steps.js";

/** The validator alone, on anyone's claims and evidence. */
export function check(request: CheckRequest): Promise<CheckResult> {
  return step(`Check ${request.claims.length} claims`).checkAgainstEvidence(request);
}

/** Makes an ended turn's missing clips again. What still fails keeps its warning. */
export async function speakAgain(turnId: string): Promise<void> {
  const lines = await quick.unspokenLines(turnId);
  await Promise.allSettled(lines.map((line) => step(`${line.speaker}: ${line.text}`).respeak(turnId, line)));
}

/** One firing of a watch's schedule: it queues the question in its conversation. */
export function watchRun(key: string, watchId: string): Promise<void> {
  return step("Queue the watch's question").queueWatchRun(key, watchId);
}

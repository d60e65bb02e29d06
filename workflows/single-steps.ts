import type { CheckOutcome, CheckTask } from "../activities/validator/check-text.js";
import { step } from "./steps.js";

/** The validator alone, on anyone's text. The text and its evidence go by id. */
export function check(task: CheckTask): Promise<CheckOutcome> {
  return step("Check every claim").checkAgainstEvidence(task);
}

/** One firing of a watch's schedule: it queues the question in its conversation. */
export function watchRun(key: string, watchId: string): Promise<void> {
  return step("Queue the watch's question").queueWatchRun(key, watchId);
}

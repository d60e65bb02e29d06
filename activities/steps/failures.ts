import { ApplicationFailure, activityInfo } from "@temporalio/activity";
import { UnreadableFileError } from "../../lib/documents/reader.js";
import { ProviderError } from "../../lib/providers/error.js";
import { RefusedError } from "../../lib/store/refused.js";
import { LateWriteError } from "../../lib/store/turns/writer.js";

const FIRST_DELAY_MS = 500;
const LONGEST_OUTAGE_DELAY_MS = 120_000;
const LONGEST_BACKOFF_MS = 30_000;
const LONGEST_VENDOR_DELAY_MS = 65_000;
const TRIES: Partial<Record<string, number>> = {
  // Two minutes at least, since most limits are counted by the minute.
  "rate-limit": 10,
  unavailable: 4,
  timeout: 2,
  "bad-output": 2,
};
const TRIES_FOR_A_BUG = 2;
const UNEXPECTED_FAILURE = "Something went wrong inside Soundcheck. The worker's log has the cause.";

/** A failure that no retry can mend, in words for the person who asked. */
export function finalFailure(message: string, type: string): ApplicationFailure {
  return ApplicationFailure.nonRetryable(message, type);
}

/** The waits grow, so that a step's 200 attempts outlast about five hours. A local activity has no limit. */
export function outageFailure(server: string): ApplicationFailure {
  const { attempt, isLocal } = activityInfo();
  const nextRetryDelay = isLocal
    ? undefined
    : Math.min(FIRST_DELAY_MS + 20 * attempt ** 2, LONGEST_OUTAGE_DELAY_MS);
  return ApplicationFailure.create({
    message: `${server} cannot be reached.`,
    type: "Outage",
    nextRetryDelay,
  });
}

/**
 * Only a step's own faults use up its tries. They are counted in the heartbeat, since Temporal's attempt
 * number also rises with every crash and outage. A local activity has no heartbeat.
 */
export function faultsSoFar(): number {
  const { isLocal, attempt, heartbeatDetails } = activityInfo();
  return isLocal ? attempt - 1 : (heartbeatDetails ?? 0);
}

/** How long the running step should wait after this error. Null if it should not try again. */
export function retryDelay(error: unknown, faults = faultsSoFar()): number | null {
  const backoff = Math.min(FIRST_DELAY_MS * 2 ** faults, LONGEST_BACKOFF_MS);
  if (!isExplained(error)) return faults + 1 < TRIES_FOR_A_BUG ? backoff : null;
  if (!(error instanceof ProviderError) || !error.retryable) return null;
  // A vendor's delay assumes that no other call takes the room first.
  const delay = Math.max(error.details.retryAfterMs ?? 0, backoff);
  return faults + 1 < (TRIES[error.kind] ?? 0) && delay <= LONGEST_VENDOR_DELAY_MS ? delay : null;
}

/** Whether its message was written for users. Any other error is a bug. */
export function isExplained(error: unknown): error is Error {
  return [ProviderError, UnreadableFileError, RefusedError, LateWriteError].some(
    (kind) => error instanceof kind,
  );
}

/** It keeps no cause: history is read by people who must not see keys. */
export function failureOf(error: unknown, delay: number | null): ApplicationFailure {
  const { message, name } = isExplained(error) ? error : { message: UNEXPECTED_FAILURE, name: "Unexpected" };
  return ApplicationFailure.create({
    message,
    type: error instanceof ProviderError ? `${error.provider}: ${error.kind}` : name,
    nonRetryable: delay === null,
    nextRetryDelay: delay ?? undefined,
  });
}

import { setTimeout as sleep } from "node:timers/promises";
import { ApplicationFailure, Context } from "@temporalio/activity";
import { STEP_TOO_LONG } from "../../lib/conversation/messages.js";
import { UnreadableFileError } from "../../lib/documents/reader.js";
import { ProviderError } from "../../lib/providers/error.js";
import { isDatabaseOutage } from "../../lib/store/database.js";
import { LateWriteError } from "../../lib/store/turns/writer.js";
import type { Dependencies } from "../dependencies.js";

export interface Attempt {
  signal: AbortSignal;
  /** Whether this error will be the step's last word. */
  isFinal(error: unknown): boolean;
}

export interface StepOfTurn {
  turnId: string;
  /** Hears why the step is about to wait. */
  onWait?(message: string): Promise<void>;
}

/** Each one is a write to Temporal's database. A turn's steps hear of a cancel sooner, from Postgres. */
const HEARTBEAT_MS = 2_000;
const FIRST_DELAY_MS = 500;
const LONGEST_VENDOR_DELAY_MS = 65_000;
const TRIES: Partial<Record<string, number>> = {
  "rate-limit": 6,
  unavailable: 4,
  timeout: 2,
  "bad-output": 2,
};
const TRIES_FOR_A_BUG = 2;
export const UNEXPECTED_FAILURE = "Something went wrong inside Soundcheck. The worker's log has the cause.";
const SHARE_OF_TIMEOUT = 0.95;
const OUTAGE_POLL_MS = 250;

/**
 * Runs an activity's work with heartbeats, and tells Temporal whether and when to retry it.
 * Only the step's own faults use up its tries. They are counted in the heartbeat, since Temporal's
 * attempt number also rises with every crash and outage.
 */
export async function durably<Result>(
  { meter, wakeups }: Pick<Dependencies, "meter" | "wakeups">,
  work: (attempt: Attempt) => Promise<Result>,
  turn?: StepOfTurn,
): Promise<Result> {
  const context = Context.current();
  const pointless = new AbortController();
  const signal = AbortSignal.any([context.cancellationSignal, pointless.signal]);
  // Temporal would take its own timeout for a crash, and begin the step again.
  const overdue = setTimeout(
    () => pointless.abort(finalFailure(STEP_TOO_LONG, "TooLong")),
    context.info.startToCloseTimeoutMs * SHARE_OF_TIMEOUT,
  );
  const stopListening =
    turn && wakeups.onEnd(turn.turnId, () => pointless.abort(new LateWriteError("The turn has ended.")));
  const faults: number = context.info.heartbeatDetails ?? 0;
  const heartbeat = setInterval(() => context.heartbeat(faults), HEARTBEAT_MS);
  try {
    return await work({ signal, isFinal: (error) => retryDelay(error, faults) === null });
  } catch (thrown) {
    clearInterval(heartbeat);
    context.cancellationSignal.throwIfAborted();
    const error: unknown = pointless.signal.reason ?? thrown;
    if (error instanceof ApplicationFailure) throw error;
    if (isDatabaseOutage(error)) throw ApplicationFailure.retryable("Postgres cannot be reached.", "Outage");

    context.heartbeat(faults + 1);
    const delay = retryDelay(error, faults);
    if (error instanceof ProviderError) {
      meter.vendorFailed(error.provider, error.kind);
      if (delay !== null)
        await turn?.onWait?.(`${error.message} Trying again in ${Math.ceil(delay / 1000)} s.`);
    } else if (!isExpected(error)) context.log.error("An activity failed unexpectedly", { error });
    throw failureOf(error, delay);
  } finally {
    clearInterval(heartbeat);
    clearTimeout(overdue);
    stopListening?.();
  }
}

/**
 * For storing what a vendor was paid for, which a new attempt would buy again: the write is repeated
 * through an outage of Postgres, for as long as the activity lives.
 */
export async function despiteOutage(write: () => Promise<void>): Promise<void> {
  for (;;) {
    try {
      return await write();
    } catch (error) {
      if (!isDatabaseOutage(error) || Context.current().cancellationSignal.aborted) throw error;
      await sleep(OUTAGE_POLL_MS);
    }
  }
}

/** A failure that no retry can mend, in words for the person who asked. */
export function finalFailure(message: string, type: string): ApplicationFailure {
  return ApplicationFailure.nonRetryable(message, type);
}

function retryDelay(error: unknown, faults: number): number | null {
  if (isExpected(error)) return null;
  const backoff = FIRST_DELAY_MS * 2 ** faults;
  if (!(error instanceof ProviderError)) return faults + 1 < TRIES_FOR_A_BUG ? backoff : null;
  const delay = Math.max(error.details.retryAfterMs ?? backoff, 1);
  const worthIt =
    error.retryable && faults + 1 < (TRIES[error.kind] ?? 0) && delay <= LONGEST_VENDOR_DELAY_MS;
  return worthIt ? delay : null;
}

function isExpected(error: unknown): error is Error {
  return error instanceof LateWriteError || error instanceof UnreadableFileError;
}

/** It keeps no cause: history is read by people who must not see keys. */
function failureOf(error: unknown, delay: number | null): ApplicationFailure {
  const known = error instanceof ProviderError || isExpected(error);
  return ApplicationFailure.create({
    message: known ? error.message : UNEXPECTED_FAILURE,
    type:
      error instanceof ProviderError ? `${error.provider}: ${error.kind}` : known ? error.name : "Unexpected",
    nonRetryable: delay === null,
    nextRetryDelay: delay ?? undefined,
  });
}

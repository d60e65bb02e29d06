import {
  ApplicationFailure,
  isCancellation,
  TemporalFailure,
  TerminatedFailure,
  TimeoutFailure,
} from "@temporalio/workflow";
import type { Ending } from "../lib/conversation/messages.js";

/** Why a step failed, in words for the person who asked. */
export function reasonOf(error: unknown): string {
  // Anything else is a bug. It must fail the workflow task, which a fixed worker then takes up again.
  if (!(error instanceof TemporalFailure)) throw error;
  const cause =
    error.cause instanceof TemporalFailure && !(error instanceof ApplicationFailure) ? error.cause : error;
  if (cause instanceof TimeoutFailure) return "A step took too long and was given up. Ask again.";
  if (cause instanceof TerminatedFailure) return "Its workflow was terminated in Temporal. Ask again.";
  return cause.message;
}

/** For a step that the turn can do without. Cancellation is not such a failure, and passes through. */
export function toleratedReason(error: unknown): string {
  if (isCancellation(error)) throw error;
  return reasonOf(error);
}

export function endingAfter(error: unknown): Ending {
  return isCancellation(error) ? { status: "cancelled" } : { status: "failed", error: reasonOf(error) };
}

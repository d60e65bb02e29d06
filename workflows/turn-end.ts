import {
  ApplicationFailure,
  CancellationScope,
  CancelledFailure,
  patched,
  workflowInfo,
} from "@temporalio/workflow";
import type { Ending, Outcome } from "../lib/conversation/messages.js";
import { localStep, step } from "./steps.js";

/** Archives how a turn ended, and ends its workflow likewise, so that Temporal lists a failed turn as failed. */
export async function endTurn(turnId: string, ending: Ending | null): Promise<Outcome> {
  const { firstExecutionRunId } = workflowInfo();
  const { wasReset, ...archived } = await CancellationScope.nonCancellable(() =>
    localStep("Archive the turn's end").endTurn(turnId, ending, firstExecutionRunId),
  );
  if (archived.status === "done" || !patched("failed-turns-fail")) return archived;
  if (CancellationScope.current().consideredCancelled) throw new CancelledFailure("The turn was cancelled.");

  const outcome = wasReset ? await step("Run the question again, as a new turn").retryTurn(turnId) : archived;
  if (outcome.error !== null) throw ApplicationFailure.nonRetryable(outcome.error, "TurnFailed");
  return outcome;
}

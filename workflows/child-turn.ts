import { WorkflowExecutionAlreadyStartedError } from "@temporalio/common";
import { CancellationScope, executeChild, sleep, workflowInfo } from "@temporalio/workflow";
import { EMPTY_MEMORY, type Memory } from "../lib/conversation/memory.js";
import type { Question } from "../lib/conversation/messages.js";
import type { ConversationState } from "./conversation-state.js";
import { priorityOf, searchAttributesOf, turnWorkflowId, USER_ATTRIBUTE } from "./definitions.js";
import { endingAfter } from "./failures.js";
import { asLabel, localStep } from "./steps.js";
import type { turn } from "./turn.js";

/** About 20 turns: few enough for a new worker to replay in a moment. */
const EVENTS_PER_RUN = 250;
/** Each try adds to the history, and a report can wait for days. */
const LONGEST_WAIT_MS = 600_000;

export function isRunLong(): boolean {
  const { continueAsNewSuggested, historyLength } = workflowInfo();
  return continueAsNewSuggested || historyLength > EVENTS_PER_RUN;
}

/** Runs a turn as a child, and returns the memory after it. A turn that fails never ends the conversation. */
export async function runTurn(state: ConversationState, question: Question): Promise<Memory | null> {
  const { workflowId: key, typedSearchAttributes } = workflowInfo();
  try {
    const outcome = await onceFree(() =>
      executeChild<typeof turn>("turn", {
        workflowId: turnWorkflowId(key, question.number),
        staticSummary: asLabel(question.question),
        typedSearchAttributes: typedSearchAttributes.get(USER_ATTRIBUTE) ? searchAttributesOf(key) : [],
        priority: priorityOf(key),
        args: [{ ...question, memory: state.snapshot?.memory ?? EMPTY_MEMORY }],
      }),
    );
    return outcome.memory;
  } catch (error) {
    if (CancellationScope.current().consideredCancelled) throw error;
    // A turn that was terminated had no chance to archive its own end.
    return (await localStep("Archive the turn's end").endTurn(question.turnId, endingAfter(error))).memory;
  }
}

/** After a reset, the earlier run's child may still hold the id. Once that ends, its result is in the archive. */
export async function onceFree<Result>(runChild: () => Promise<Result>): Promise<Result> {
  for (let waitMs = 1_000; ; waitMs = Math.min(waitMs * 1.3, LONGEST_WAIT_MS)) {
    try {
      return await runChild();
    } catch (error) {
      if (!(error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
      await sleep(Math.round(waitMs));
    }
  }
}

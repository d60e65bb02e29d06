import { condition, continueAsNew, patched, workflowInfo } from "@temporalio/workflow";
import { isRunLong, runTurn } from "./child-turn.js";
import type { ConversationState } from "./conversation-state.js";
import { isNumbered } from "./questions.js";
import { localStep } from "./steps.js";

export const WHOLE_QUESTIONS = "whole-questions";

/**
 * Gives the commands that release 0.1.0 gave, for as long as the history being replayed is of its making.
 * An idle conversation keeps its history for ever, so this must stay. False if the workflow ended.
 */
export async function followOldHistory(state: ConversationState): Promise<boolean> {
  for (;;) {
    await condition(() => state.signals.length > 0 || state.snapshot?.queue.length !== 0 || isRunLong());
    if (patched(WHOLE_QUESTIONS)) return true;

    for (const payload of state.signals.splice(0)) {
      if (isNumbered(payload)) state.enqueue(payload);
      else state.isBehind = true;
    }
    const { snapshot } = state;
    if (!snapshot || state.isBehind) {
      const archived = await localStep("Catch up with the archive").loadConversation(
        workflowInfo().workflowId,
      );
      if (!archived) return false;
      state.catchUp(archived);
    } else if (isRunLong()) {
      await continueAsNew(snapshot);
    } else {
      const [next] = snapshot.queue;
      if (next) state.finishTurn(next, await runTurn(state, next));
    }
  }
}

import { WorkflowExecutionAlreadyStartedError } from "@temporalio/common";
import {
  condition,
  continueAsNew,
  executeChild,
  setHandler,
  sleep,
  workflowInfo,
} from "@temporalio/workflow";
import type { Memory } from "../lib/conversation/memory.js";
import type { ConversationSnapshot, Question } from "../lib/conversation/messages.js";
import { ConversationState } from "./conversation-state.js";
import { questionSignal, stateQuery, turnWorkflowId } from "./definitions.js";
import { toleratedReason } from "./failures.js";
import { asLabel, quick } from "./steps.js";
import type { turn } from "./turn.js";

/** About 20 turns: few enough for a new worker to replay in a moment. */
const EVENTS_PER_RUN = 250;

/** One `user:topic`. It answers its questions one at a time, in order, for as long as it is asked. */
export async function conversation(carried: ConversationSnapshot | null): Promise<void> {
  const key = workflowInfo().workflowId;
  const state = new ConversationState(carried);
  setHandler(questionSignal, (question) => state.receive(question));
  setHandler(stateQuery, () => state.snapshot);

  for (;;) {
    await condition(() => state.hasWork || isRunLong());
    if (!state.admit()) {
      const archive = await quick.loadConversation(key);
      if (!archive) return;
      state.adopt(archive);
      continue;
    }
    const { snapshot } = state;
    if (isRunLong()) return continueAsNew<typeof conversation>(snapshot);
    const next = snapshot?.queue[0];
    if (next) state.finishTurn(await runTurn(key, next, snapshot.memory));
  }
}

function isRunLong(): boolean {
  const { continueAsNewSuggested, historyLength } = workflowInfo();
  return continueAsNewSuggested || historyLength > EVENTS_PER_RUN;
}

/** A failed turn never ends the conversation. */
async function runTurn(key: string, question: Question, memory: Memory): Promise<Memory | null> {
  try {
    const outcome = await executeChild<typeof turn>("turn", {
      workflowId: turnWorkflowId(key, question.number),
      staticSummary: asLabel(question.question),
      args: [{ ...question, memory }],
    });
    return outcome.memory;
  } catch (error) {
    if (error instanceof WorkflowExecutionAlreadyStartedError) {
      // An earlier run of this conversation began the turn. Once that ends, its result is in the archive.
      await sleep("1s");
      return runTurn(key, question, memory);
    }
    return (await quick.endTurn(question.turnId, { status: "failed", error: toleratedReason(error) })).memory;
  }
}

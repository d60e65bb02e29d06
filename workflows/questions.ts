import { log, workflowInfo } from "@temporalio/workflow";
import type { Question } from "../lib/conversation/messages.js";
import type { ConversationState } from "./conversation-state.js";
import { toleratedReason } from "./failures.js";
import { localStep } from "./steps.js";

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;
const LONGEST_REFUSAL = 300;

/** Queues or refuses every signal that has come. False if the conversation has been deleted. */
export async function queueQuestions(state: ConversationState): Promise<boolean> {
  while (state.needsAttention) {
    if (state.signals.length > 0) {
      const payload = state.signals.shift();
      await (isNumbered(payload) ? state.enqueue(payload) : acceptQuestion(state, payload));
    } else {
      const archived = await localStep("Catch up with the archive").loadConversation(
        workflowInfo().workflowId,
      );
      if (!archived) return false;
      state.catchUp(archived);
    }
  }
  return true;
}

/** The API accepts a question before it signals, so that it can do so while Temporal is down. */
export function isNumbered(payload: unknown): payload is Question {
  const { conversationId, turnId, number, question } = Object(payload);
  const hasIds = [conversationId, turnId].every((id) => typeof id === "string" && UUID.test(id));
  return hasIds && Number.isInteger(number) && typeof question === "string";
}

export function refuse(state: ConversationState, reason: string): void {
  const shortened = [...reason].slice(0, LONGEST_REFUSAL).join("");
  log.warn("A signal was refused", { reason: shortened });
  state.refuse(shortened);
}

/** The archive gives out the numbers, so that questions from signals and from HTTP share one order. */
async function acceptQuestion(state: ConversationState, payload: unknown): Promise<void> {
  const { workflowId: key, firstExecutionRunId: workflow } = workflowInfo();
  const { signalLog } = state;
  try {
    const delivery = { workflow, seenUpTo: signalLog.seenUpTo };
    const question = await localStep("Accept a question").acceptQuestion({ key, payload, delivery });
    signalLog.seenUpTo = Math.max(signalLog.seenUpTo, question.number);
    state.enqueue(question);
  } catch (error) {
    refuse(state, toleratedReason(error));
  }
}

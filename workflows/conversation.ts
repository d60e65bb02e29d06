import {
  condition,
  continueAsNew,
  patched,
  setDefaultSignalHandler,
  setHandler,
  upsertSearchAttributes,
  workflowInfo,
} from "@temporalio/workflow";
import type { ConversationSnapshot, Question } from "../lib/conversation/messages.js";
import { isRunLong, runTurn } from "./child-turn.js";
import { ConversationState, type SignalLog } from "./conversation-state.js";
import { questionSignal, searchAttributesOf, stateQuery, transcriptQuery } from "./definitions.js";
import { queueQuestions, refuse } from "./questions.js";
import { followOldHistory, WHOLE_QUESTIONS } from "./release-0.1.js";
import { localStep } from "./steps.js";

/**
 * One `user:topic`. It answers its questions one at a time, in order, for as long as it is asked.
 * Start it with no argument: the two it takes are what one run hands to the next.
 */
export async function conversation(
  snapshot?: ConversationSnapshot | null,
  signalLog?: SignalLog,
): Promise<void> {
  const { workflowId: key, continuedFromExecutionRunId } = workflowInfo();
  const state = continuedFromExecutionRunId
    ? new ConversationState(snapshot ?? null, signalLog)
    : new ConversationState(null);
  setHandler(questionSignal, (payload) => void state.signals.push(payload));
  setDefaultSignalHandler((name) => refuse(state, `There is no signal "${name}". Send "question".`));
  setHandler(stateQuery, () => state.snapshot);
  setHandler(transcriptQuery, () => state.transcript);

  if (!patched(WHOLE_QUESTIONS) && !(await followOldHistory(state))) return;
  if (await localStep("Look for the search attributes").hasSearchAttributes()) {
    upsertSearchAttributes(searchAttributesOf(key));
  }

  while (await queueQuestions(state)) {
    if (isRunLong()) return continueAsNew<typeof conversation>(state.snapshot, state.signalLog);
    const next = state.snapshot?.queue[0];
    await (next ? answer(state, next) : waitForQuestion(state));
  }
}

/** Questions that come meanwhile are queued at once, so that they keep their order and the API lists them. */
async function answer(state: ConversationState, question: Question): Promise<void> {
  let hasEnded = false;
  const memory = runTurn(state, question).finally(() => {
    hasEnded = true;
  });
  while (!hasEnded) {
    await Promise.race([memory, condition(() => state.needsAttention || hasEnded)]);
    await queueQuestions(state);
  }
  state.finishTurn(question, await memory);
}

/** A reset takes a workflow back in time without telling it, so it looks for later turns before it rests. */
async function waitForQuestion(state: ConversationState): Promise<void> {
  const lastTurn = state.snapshot?.lastTurn ?? null;
  const archived = await localStep("Look for later turns").lastArchivedTurn(workflowInfo().workflowId);
  state.isBehind = archived !== lastTurn;
  await condition(() => state.needsAttention);
}

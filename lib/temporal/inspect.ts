import { setTimeout as sleep } from "node:timers/promises";
import type { Client, WorkflowExecutionDescription } from "@temporalio/client";
import { stateQuery, turnWorkflowId } from "../../workflows/definitions.js";
import type { ConversationSnapshot } from "../conversation/messages.js";
import { ignoringAbsence, isTemporalOutage, type Temporal } from "./temporal.js";

export interface Inspection {
  /** Null if no workflow runs, or it did not answer. */
  snapshot: ConversationSnapshot | null;
  /** Why the conversation cannot go on, if a workflow task of it keeps failing. */
  stuck: string | null;
}

const QUERY_DEADLINE_MS = 2_000;
const SIGNALS_DEADLINE_MS = 1_000;
const ASK_AGAIN_MS = 25;
const MOST_QUERIES = 20;
/** A second attempt follows any worker's death. A third means that the task itself fails. */
const STUCK_ATTEMPT = 3;
const RECENT_EVENTS = 50;

/** Throws if Temporal is down. It queries only with `noOlderThan`: leave that out when no worker runs. */
export async function inspectConversation(
  temporal: Temporal,
  key: string,
  { runningTurn, noOlderThan }: { runningTurn: number | undefined; noOlderThan?: ConversationSnapshot },
): Promise<Inspection> {
  const ids = runningTurn === undefined ? [key] : [key, turnWorkflowId(key, runningTurn)];
  const runs = await Promise.all(ids.map((id) => describeRunning(temporal, id)));
  for (const run of runs) {
    if (run && (await keepsFailing(temporal, run)))
      return { snapshot: null, stuck: stuckMessage(run.workflowId) };
  }
  if (!runs[0] || !noOlderThan) return { snapshot: null, stuck: null };

  try {
    return { snapshot: await queryState(temporal, key, noOlderThan), stuck: null };
  } catch (error) {
    const mismatch =
      !isTemporalOutage(error) && error instanceof Error && /nondeterminis/i.test(error.message);
    return { snapshot: null, stuck: mismatch ? stuckMessage(key) : null };
  }
}

/** A turn is archived a moment before its conversation hears of it. Whoever saw it end must see it here. */
async function queryState(
  temporal: Temporal,
  key: string,
  archive: ConversationSnapshot,
): Promise<ConversationSnapshot | null> {
  const nextTurn = ({ queue, lastTurn }: ConversationSnapshot): number => queue[0]?.number ?? lastTurn + 1;
  for (let queries = 0; queries < MOST_QUERIES; queries++) {
    const state = await temporal.promptly(
      (client) => client.workflow.getHandle(key).query(stateQuery),
      QUERY_DEADLINE_MS,
    );
    const isCurrent =
      state?.conversationId === archive.conversationId &&
      state.lastTurn >= archive.lastTurn &&
      nextTurn(state) >= nextTurn(archive);
    if (isCurrent) return state;
    await sleep(ASK_AGAIN_MS);
  }
  return null;
}

/**
 * Waits until a conversation has taken in the signals sent to it so far, so that a question over HTTP does
 * not overtake one. It gives up soon: a question is accepted even with Temporal or every worker down.
 */
export async function letSignalsIn(temporal: Temporal, key: string): Promise<void> {
  const wait = async (client: Client): Promise<void> => {
    const conversation = client.workflow.getHandle(key);
    // A query is answered only after the workflow's pending task.
    if ((await conversation.describe()).raw.pendingWorkflowTask) await conversation.query(stateQuery);
  };
  await temporal.promptly(wait, SIGNALS_DEADLINE_MS).catch(() => {});
}

export async function isAwaitedByParent(temporal: Temporal, workflowId: string): Promise<boolean> {
  const parentId = (await describeRunning(temporal, workflowId))?.parentExecution?.workflowId;
  const parent = parentId ? await describeRunning(temporal, parentId) : null;
  return parent?.raw.pendingChildren?.some((child) => child.workflowId === workflowId) ?? false;
}

export async function describeRunning(
  temporal: Temporal,
  id: string,
): Promise<WorkflowExecutionDescription | null> {
  const run = await ignoringAbsence(temporal.promptly((client) => client.workflow.getHandle(id).describe()));
  return run?.status.name === "RUNNING" ? run : null;
}

/** Every signal sets the task's attempt back to 1, and sweeps keep signalling, so the history is asked too. */
async function keepsFailing(temporal: Temporal, run: WorkflowExecutionDescription): Promise<boolean> {
  const { workflowId, runId, raw } = run;
  if (!raw.pendingWorkflowTask) return false;
  if ((raw.pendingWorkflowTask.attempt ?? 0) >= STUCK_ATTEMPT) return true;
  const reply = await ignoringAbsence(
    temporal.promptly(({ workflowService, options: { namespace } }) =>
      workflowService.getWorkflowExecutionHistoryReverse({
        namespace,
        execution: { workflowId, runId },
        maximumPageSize: RECENT_EVENTS,
      }),
    ),
  );
  let attempt = 1;
  for (const event of reply?.history?.events ?? []) {
    if (event.workflowTaskCompletedEventAttributes) break;
    if (event.workflowTaskFailedEventAttributes) attempt++;
  }
  return attempt >= STUCK_ATTEMPT;
}

function stuckMessage(workflowId: string): string {
  return `The workflow ${workflowId} keeps failing its task. Temporal's Web UI shows why. Roll the worker back, or terminate the workflow: the conversation rebuilds from its archive.`;
}

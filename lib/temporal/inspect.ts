import type { WorkflowExecutionDescription } from "@temporalio/client";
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
/** A second attempt follows any worker's death. A third means that the task itself fails. */
const STUCK_ATTEMPT = 3;
const RECENT_EVENTS = 50;

/** Throws if Temporal is down. A query hangs when no worker runs, so ask for one only if some do. */
export async function inspectConversation(
  temporal: Temporal,
  key: string,
  { runningTurn, query }: { runningTurn: number | undefined; query: boolean },
): Promise<Inspection> {
  const ids = runningTurn === undefined ? [key] : [key, turnWorkflowId(key, runningTurn)];
  const runs = await Promise.all(ids.map((id) => describeRunning(temporal, id)));
  for (const run of runs) {
    if (run && (await keepsFailing(temporal, run)))
      return { snapshot: null, stuck: stuckMessage(run.workflowId) };
  }
  if (!runs[0] || !query) return { snapshot: null, stuck: null };

  try {
    const snapshot = await temporal.promptly(
      (client) => client.workflow.getHandle(key).query(stateQuery),
      QUERY_DEADLINE_MS,
    );
    return { snapshot, stuck: null };
  } catch (error) {
    const mismatch =
      !isTemporalOutage(error) && error instanceof Error && /nondeterminis/i.test(error.message);
    return { snapshot: null, stuck: mismatch ? stuckMessage(key) : null };
  }
}

async function describeRunning(temporal: Temporal, id: string): Promise<WorkflowExecutionDescription | null> {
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

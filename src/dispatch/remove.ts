import { WorkflowNotFoundError } from "@temporalio/client";
import type { Sql } from "../store/database.js";
import { type DoomedConversation, finishDeletion, isBeingDeleted } from "../store/deletion.js";
import { childPrefix, turnWorkflowId } from "../workflows/definitions.js";
import { grpcCode, type Temporal } from "./temporal.js";

interface Run {
  workflowId: string;
  runId?: string;
}

const NOT_FOUND = 5;
const AT_ONCE = 10;
/** Temporal's list lags behind, so the newest turns are named outright. */
const RECENT_TURNS = 10;

/** Removes every run of a conversation's workflows, then its rows. Safe to repeat after a crash. */
export async function removeConversation(
  temporal: Temporal,
  sql: Sql,
  { id, key, lastTurn }: DoomedConversation,
): Promise<void> {
  await ignoringAbsence(temporal.promptly((client) => client.workflow.getHandle(key).terminate("Deleted")));
  const recent = Array.from({ length: Math.min(lastTurn, RECENT_TURNS) }, (_, back) => lastTurn - back);
  const runs: Run[] = [key, ...recent.map((n) => turnWorkflowId(key, n))].map((workflowId) => ({
    workflowId,
  }));
  // A key holds no quotation mark or backslash.
  const query = `WorkflowId = '${key}' OR WorkflowId STARTS_WITH '${childPrefix(key)}'`;
  for await (const { workflowId, runId } of temporal.client.workflow.list({ query })) {
    if (workflowId === key || workflowId.startsWith(childPrefix(key))) runs.push({ workflowId, runId });
  }

  for (let start = 0; start < runs.length; start += AT_ONCE) {
    // Another process may have finished first, and the name may be in use again.
    if (!(await isBeingDeleted(sql, id))) return;
    await Promise.all(runs.slice(start, start + AT_ONCE).map((run) => deleteRun(temporal, run)));
  }
  await finishDeletion(sql, id);
}

function deleteRun(temporal: Temporal, workflowExecution: Run): Promise<void> {
  const { namespace } = temporal.client.options;
  return ignoringAbsence(
    temporal.promptly(({ workflowService }) =>
      workflowService.deleteWorkflowExecution({ namespace, workflowExecution }),
    ),
  );
}

async function ignoringAbsence(call: Promise<unknown>): Promise<void> {
  try {
    await call;
  } catch (error) {
    if (!(error instanceof WorkflowNotFoundError) && grpcCode(error) !== NOT_FOUND) throw error;
  }
}

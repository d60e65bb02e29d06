import { turnWorkflowId } from "../../workflows/definitions.js";
import type { Sql } from "../store/database.js";
import { type DoomedConversation, finishDeletion, isBeingDeleted } from "../store/deletion.js";
import { listWatches } from "../store/watches.js";
import { listedRuns } from "./runs.js";
import { ignoringAbsence, type Temporal } from "./temporal.js";
import { deleteSchedule } from "./watches.js";

interface Run {
  workflowId: string;
  runId?: string;
}

const AT_ONCE = 10;
/** Temporal's list lags behind, so the newest turns are named outright. */
const RECENT_TURNS = 10;

/** Removes every run of a conversation's workflows, then its rows. Safe to repeat after a crash. */
export async function removeConversation(
  temporal: Temporal,
  sql: Sql,
  { id, key, lastTurn }: DoomedConversation,
): Promise<void> {
  // Another process may have finished first, and the name may be in use again.
  if (!(await isBeingDeleted(sql, id))) return;
  for (const watch of await listWatches(sql, id)) await deleteSchedule(temporal, key, watch.id);
  await ignoringAbsence(temporal.promptly((client) => client.workflow.getHandle(key).terminate("Deleted")));
  const recent = Array.from({ length: Math.min(lastTurn, RECENT_TURNS) }, (_, back) => lastTurn - back);
  const runs: Run[] = [key, ...recent.map((n) => turnWorkflowId(key, n))].map((workflowId) => ({
    workflowId,
  }));
  runs.push(...(await listedRuns(temporal, key)));

  for (let start = 0; start < runs.length; start += AT_ONCE) {
    if (!(await isBeingDeleted(sql, id))) return;
    await Promise.all(runs.slice(start, start + AT_ONCE).map((run) => deleteRun(temporal, run)));
  }
  await finishDeletion(sql, id);
}

function deleteRun(temporal: Temporal, workflowExecution: Run): Promise<unknown> {
  const { namespace } = temporal.client.options;
  return ignoringAbsence(
    temporal.promptly(({ workflowService }) =>
      workflowService.deleteWorkflowExecution({ namespace, workflowExecution }),
    ),
  );
}

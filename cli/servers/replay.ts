import { Worker } from "@temporalio/worker";
import { createLog } from "../../lib/telemetry/log.js";
import { listedRuns } from "../../lib/temporal/runs.js";
import { ignoringAbsence, Temporal } from "../../lib/temporal/temporal.js";
import { installRuntime, WORKFLOW_BUNDLE } from "../../worker/runtime.js";
import { requireTemporal } from "./backend.js";
import { withOneServer } from "./services.js";

export interface ReplayedRun {
  workflowId: string;
  runId: string;
  /** Why the present code does not follow the history, if it does not. */
  error: string | null;
}

/** Replays every run that Temporal still has of a conversation and of its children. No activity runs. */
export function replayConversation(key: string): Promise<ReplayedRun[]> {
  return withOneServer("temporal", async (address, given) => {
    const settings = { ...given, TEMPORAL_ADDRESS: address };
    const temporal = new Temporal(settings);
    try {
      await requireTemporal({ temporal, settings });
      installRuntime(createLog(settings.LOG_LEVEL ?? "silent"));
      const options = { workflowBundle: { codePath: WORKFLOW_BUNDLE } };
      const runs: ReplayedRun[] = [];
      for await (const { workflowId, runId, error } of Worker.runReplayHistories(
        options,
        histories(temporal, key),
      )) {
        runs.push({ workflowId, runId, error: error?.message ?? null });
      }
      return runs;
    } finally {
      await temporal.close();
    }
  });
}

async function* histories(
  temporal: Temporal,
  key: string,
): AsyncGenerator<{ workflowId: string; history: unknown }> {
  for (const [runId, workflowId] of await runsOf(temporal, key)) {
    const history = await ignoringAbsence(
      temporal.client.workflow.getHandle(workflowId, runId).fetchHistory(),
    );
    if (history) yield { workflowId, history };
  }
}

/** Workflow ids by run id. Temporal's list lags, so the latest run and its children are read outright. */
async function runsOf(temporal: Temporal, key: string): Promise<Map<string, string>> {
  const { client } = temporal;
  const runs = new Map<string, string>();
  const latest = await ignoringAbsence(client.workflow.getHandle(key).describe());
  if (latest) {
    runs.set(latest.runId, key);
    const { events } = await client.workflow.getHandle(key, latest.runId).fetchHistory();
    for (const event of events ?? []) {
      const child = event.childWorkflowExecutionStartedEventAttributes?.workflowExecution;
      if (child?.runId && child.workflowId) runs.set(child.runId, child.workflowId);
    }
  }
  for (const { workflowId, runId } of await listedRuns(temporal, key)) runs.set(runId, workflowId);
  return runs;
}

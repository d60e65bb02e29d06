import { historyFromJSON } from "@temporalio/common/proto-utils";
import { Worker } from "@temporalio/worker";
import { loadSettings, type Settings } from "../../lib/config/settings.js";
import { createLog } from "../../lib/telemetry/log.js";
import { listedRuns } from "../../lib/temporal/runs.js";
import { ignoringAbsence, Temporal } from "../../lib/temporal/temporal.js";
import { installRuntime, workflowOptions } from "../../worker/runtime.js";
import { UsageError } from "../failure.js";
import { requireTemporal } from "./backend.js";
import { withOneServer } from "./services.js";

type History = ReturnType<typeof historyFromJSON>;

interface Run {
  workflowId: string;
  runId: string;
  history: History;
}

export interface ReplayedRun extends Omit<Run, "history"> {
  /** Why the present code does not follow the history, if it does not. */
  error: string | null;
}

const HOW_TO_SAVE = "Download it from Temporal's Web UI, or save `temporal workflow show --output json`.";

/** Replays every run that Temporal still has of a conversation and of its children. No activity runs. */
export function replayConversation(key: string): Promise<ReplayedRun[]> {
  return withOneServer("temporal", async (address, given) => {
    const settings = { ...given, TEMPORAL_ADDRESS: address };
    const temporal = new Temporal(settings);
    try {
      await requireTemporal({ temporal, settings });
      installRuntime(createLog(settings.LOG_LEVEL ?? "silent"));
      return await replay(histories(temporal, key), settings);
    } finally {
      await temporal.close();
    }
  });
}

/** Needs no server. */
export function replaySavedHistory(json: string): Promise<ReplayedRun[]> {
  const history = parseHistory(json);
  const started = history.events?.[0]?.workflowExecutionStartedEventAttributes;
  if (!started) throw new UsageError(`The file holds no history from a workflow's start. ${HOW_TO_SAVE}`);
  // A reset run begins with its predecessor's events, and names itself where they end.
  const resets = history.events?.map((event) => event.workflowTaskFailedEventAttributes?.newRunId);
  const runId = resets?.findLast(Boolean) ?? started.originalExecutionRunId ?? "";
  installRuntime(createLog("silent"));
  return replay([{ workflowId: started.workflowId ?? "", runId, history }], loadSettings());
}

function parseHistory(json: string): History {
  try {
    return historyFromJSON(JSON.parse(json, encodedAgain));
  } catch {
    throw new UsageError(`The file is not a workflow's history in JSON. ${HOW_TO_SAVE}`);
  }
}

/** The Web UI's "Human Readable" download has each payload spelt out. */
function encodedAgain(_key: string, value: unknown): unknown {
  const { metadata, data } = Object(value);
  if (!["json/plain", "binary/null"].includes(metadata?.encoding)) return value;
  const base64 = (text = ""): string => Buffer.from(text).toString("base64");
  const entries = Object.entries<string>(metadata).map(([name, text]) => [name, base64(text)]);
  return { metadata: Object.fromEntries(entries), data: base64(JSON.stringify(data)) };
}

async function replay(runs: AsyncIterable<Run> | Run[], settings: Settings): Promise<ReplayedRun[]> {
  // The SDK names a reset run after its predecessor, so its results are matched to the runs by their order.
  const names: Omit<Run, "history">[] = [];
  async function* noted(): AsyncGenerator<Run> {
    for await (const run of runs) {
      names.push({ workflowId: run.workflowId, runId: run.runId });
      yield run;
    }
  }
  const errors: (string | null)[] = [];
  for await (const { error } of Worker.runReplayHistories(workflowOptions(settings), noted()))
    errors.push(error?.message ?? null);
  return names.map((name, index) => ({ ...name, error: errors[index] ?? null }));
}

async function* histories(temporal: Temporal, key: string): AsyncGenerator<Run> {
  for (const [runId, workflowId] of await runsOf(temporal, key)) {
    const history = await ignoringAbsence(
      temporal.client.workflow.getHandle(workflowId, runId).fetchHistory(),
    );
    if (history) yield { workflowId, runId, history };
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

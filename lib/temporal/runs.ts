import { childPrefix } from "../../workflows/definitions.js";
import type { Temporal } from "./temporal.js";

/** A conversation of thousands of turns takes several pages. */
const LIST_DEADLINE_MS = 30_000;

/** The runs of a conversation and of its children that Temporal lists. Its list lags behind. */
export function listedRuns(
  temporal: Temporal,
  key: string,
): Promise<{ workflowId: string; runId: string }[]> {
  // A key holds no quotation mark or backslash.
  const query = `WorkflowId = '${key}' OR WorkflowId STARTS_WITH '${childPrefix(key)}'`;
  return temporal.promptly(async (client) => {
    const runs = [];
    for await (const { workflowId, runId } of client.workflow.list({ query })) {
      if (workflowId === key || workflowId.startsWith(childPrefix(key))) runs.push({ workflowId, runId });
    }
    return runs;
  }, LIST_DEADLINE_MS);
}

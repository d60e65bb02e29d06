import type { Client } from "@temporalio/client";
import { childPrefix } from "../workflows/definitions.js";

/** The runs of a conversation and of its children that Temporal lists. Its list lags behind. */
export async function* listedRuns(
  client: Client,
  key: string,
): AsyncGenerator<{ workflowId: string; runId: string }> {
  // A key holds no quotation mark or backslash.
  const query = `WorkflowId = '${key}' OR WorkflowId STARTS_WITH '${childPrefix(key)}'`;
  for await (const { workflowId, runId } of client.workflow.list({ query })) {
    if (workflowId === key || workflowId.startsWith(childPrefix(key))) yield { workflowId, runId };
  }
}

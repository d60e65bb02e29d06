import type { Workflow, WorkflowOptions } from "@temporalio/client";
import {
  approvePlanSignal,
  deliveryWorkflowId,
  documentWorkflowId,
  priorityOf,
  questionSignal,
  searchAttributesOf,
  speechWorkflowId,
  turnWorkflowId,
} from "../../workflows/definitions.js";
import type * as workflows from "../../workflows/index.js";
import type { Question } from "../conversation/messages.js";
import { ignoringAbsence, type Temporal } from "./temporal.js";

type Workflows = typeof workflows;

const CHECK_TIMEOUT = "10m";
const CANCEL_DEADLINE_MS = 1_000;

/** Tells a conversation of a question, starting its workflow if none runs. A repeat is harmless. */
export async function signalQuestion(temporal: Temporal, key: string, question: Question): Promise<void> {
  await temporal.promptly((client) =>
    client.workflow.signalWithStart<Workflows["conversation"], [unknown]>("conversation", {
      workflowId: key,
      taskQueue: temporal.taskQueue,
      priority: priorityOf(key),
      signal: questionSignal,
      signalArgs: [question],
    }),
  );
}

export async function signalApproval(temporal: Temporal, key: string, number: number): Promise<void> {
  await temporal.promptly((client) =>
    client.workflow.getHandle(turnWorkflowId(key, number)).signal(approvePlanSignal),
  );
}

/** What every workflow of a conversation is started with. */
export async function partOfConversation(
  temporal: Temporal,
  key: string,
): Promise<Pick<WorkflowOptions, "priority" | "typedSearchAttributes">> {
  const typedSearchAttributes = (await temporal.hasSearchAttributes()) ? searchAttributesOf(key) : [];
  return { priority: priorityOf(key), typedSearchAttributes };
}

/** A turn that is still queued has no workflow yet, and needs none stopped. */
export async function stopTurn(temporal: Temporal, key: string, number: number): Promise<void> {
  await ignoringAbsence(
    temporal.promptly(
      (client) => client.workflow.getHandle(turnWorkflowId(key, number)).cancel(),
      CANCEL_DEADLINE_MS,
    ),
  );
}

export async function startReading(temporal: Temporal, key: string, documentId: string): Promise<void> {
  await startOnce(
    temporal,
    "readDocument",
    documentWorkflowId(key, documentId),
    [documentId],
    await partOfConversation(temporal, key),
  );
}

export async function startDelivery(temporal: Temporal, key: string, id: string): Promise<void> {
  const options = await partOfConversation(temporal, key);
  await startOnce(temporal, "deliverWebhook", deliveryWorkflowId(key, id), [id], options);
}

/** Embeds whatever lacks a vector of the model in use, as after a change of model. */
export async function startEmbedding(temporal: Temporal): Promise<void> {
  await startOnce(temporal, "embedPassages", `embed-passages@${temporal.taskQueue}`, [null]);
}

/** Returns a way to wait for the speech. */
export async function startSpeakingAgain(
  temporal: Temporal,
  key: string,
  turn: { id: string; number: number },
): Promise<(signal: AbortSignal) => Promise<void>> {
  const options = await partOfConversation(temporal, key);
  return startOnce(temporal, "speakAgain", speechWorkflowId(key, turn.number), [turn.id], options);
}

/** Nobody can fetch a check later, so it is cancelled if its caller leaves. */
export async function runCheck(temporal: Temporal, id: string, signal: AbortSignal): Promise<void> {
  const workflowId = `check-${id}`;
  const result = await startOnce(temporal, "check", workflowId, [{ id }], {
    workflowExecutionTimeout: CHECK_TIMEOUT,
  });
  await result(signal).finally(() => {
    if (signal.aborted)
      temporal.promptly((client) => client.workflow.getHandle(workflowId).cancel()).catch(() => {});
  });
}

async function startOnce<Name extends keyof Workflows>(
  temporal: Temporal,
  name: Name,
  workflowId: string,
  args: Parameters<Workflows[Name]>,
  extra: Partial<WorkflowOptions> = {},
): Promise<(signal: AbortSignal) => Promise<Awaited<ReturnType<Workflows[Name]>>>> {
  const { client, taskQueue } = temporal;
  const options = { ...extra, workflowId, taskQueue, args };
  const handle = await temporal.promptly(() =>
    client.workflow.start<Workflow>(name, { ...options, workflowIdConflictPolicy: "USE_EXISTING" }),
  );
  return (signal) => client.withAbortSignal(signal, () => handle.result());
}

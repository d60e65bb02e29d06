import { turnWorkflowId } from "../../workflows/definitions.js";
import type { Sql } from "../store/database.js";
import { claimStalledDeletions } from "../store/deletion.js";
import { claimQuietDocuments } from "../store/readings.js";
import { claimQuietTurns, type QuietTurn } from "../store/turns/accept.js";
import { claimDeliveries } from "../store/webhooks.js";
import { describeRunning } from "./inspect.js";
import { removeConversation } from "./remove.js";
import { signalApproval, signalQuestion, startDelivery, startReading, stopTurn } from "./start.js";
import type { Temporal } from "./temporal.js";

/** Finishes what a crash left between a commit in Postgres and the call to Temporal that follows it. */
export async function sweep(temporal: Temporal, sql: Sql): Promise<void> {
  const turns = await claimQuietTurns(sql);
  const documents = await claimQuietDocuments(sql);
  await Promise.all([
    ...turns.map((turn) => signalAgain(temporal, turn)),
    ...documents.map(({ key, documentId }) => startReading(temporal, key, documentId)),
  ]);
}

/** A slow turn needs no signal, and each would clutter its conversation's history. */
async function signalAgain(temporal: Temporal, { key, isApproved, ...question }: QuietTurn): Promise<void> {
  const workflowId = turnWorkflowId(key, question.number);
  const running = (await describeRunning(temporal, key))?.raw.pendingChildren?.[0]?.workflowId;
  if (running === workflowId) return isApproved ? signalApproval(temporal, key, question.number) : undefined;
  // This is the oldest open turn, so any other has ended. One that only waits would never find that out.
  const earlier = Number(running?.split("-").at(-1));
  if (earlier < question.number) await stopTurn(temporal, key, earlier);
  await signalQuestion(temporal, key, question);
}

/** Whatever ends a turn only writes its deliveries down, so none is lost with a crash or with Temporal. */
export async function startDeliveries(temporal: Temporal, sql: Sql): Promise<void> {
  await Promise.all((await claimDeliveries(sql)).map(({ key, id }) => startDelivery(temporal, key, id)));
}

export async function finishStalledDeletions(temporal: Temporal, sql: Sql): Promise<void> {
  for (const doomed of await claimStalledDeletions(sql)) await removeConversation(temporal, sql, doomed);
}

import { turnWorkflowId } from "../../workflows/definitions.js";
import type { Question } from "../conversation/messages.js";
import type { Sql } from "../store/database.js";
import { claimStalledDeletions } from "../store/deletion.js";
import { claimQuietDocuments } from "../store/readings.js";
import { claimQuietTurns } from "../store/turns/accept.js";
import { describeRunning } from "./inspect.js";
import { removeConversation } from "./remove.js";
import { signalQuestion, startReading } from "./start.js";
import type { Temporal } from "./temporal.js";

/** Finishes what a crash left between a commit in Postgres and the call to Temporal that follows it. */
export async function sweep(temporal: Temporal, sql: Sql): Promise<void> {
  const turns = await claimQuietTurns(sql);
  const documents = await claimQuietDocuments(sql);
  await Promise.all([
    ...turns.map(({ key, ...question }) => signalUnlessRunning(temporal, key, question)),
    ...documents.map(({ key, documentId }) => startReading(temporal, key, documentId)),
  ]);
}

/** A slow turn needs no signal, and each would clutter its conversation's history. */
async function signalUnlessRunning(temporal: Temporal, key: string, question: Question): Promise<void> {
  if (await describeRunning(temporal, turnWorkflowId(key, question.number))) return;
  await signalQuestion(temporal, key, question);
}

export async function finishStalledDeletions(temporal: Temporal, sql: Sql): Promise<void> {
  for (const doomed of await claimStalledDeletions(sql)) await removeConversation(temporal, sql, doomed);
}

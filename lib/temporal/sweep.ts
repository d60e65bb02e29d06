import type { Sql } from "../store/database.js";
import { claimStalledDeletions } from "../store/deletion.js";
import { claimQuietDocuments } from "../store/documents.js";
import { claimQuietTurns } from "../store/turns/accept.js";
import { removeConversation } from "./remove.js";
import { signalQuestion, startReading } from "./start.js";
import type { Temporal } from "./temporal.js";

/** Finishes what a crash left between a commit in Postgres and the call to Temporal that follows it. */
export async function sweep(temporal: Temporal, sql: Sql): Promise<void> {
  const turns = await claimQuietTurns(sql);
  const documents = await claimQuietDocuments(sql);
  await Promise.all([
    ...turns.map(({ key, ...question }) => signalQuestion(temporal, key, question)),
    ...documents.map(({ key, documentId }) => startReading(temporal, key, documentId)),
  ]);
}

export async function finishStalledDeletions(temporal: Temporal, sql: Sql): Promise<void> {
  for (const doomed of await claimStalledDeletions(sql)) await removeConversation(temporal, sql, doomed);
}

import type { ConversationName } from "../contract/names.js";
import type { SearchOptions } from "../contract/requests.js";
import type { TurnStatus } from "../contract/turn-status.js";
import type { Changes, Watch } from "../contract/watch.js";
import { hasChanges } from "../conversation/changes.js";
import { json, type Sql } from "./database.js";

export interface StoredWatch extends ConversationName {
  id: string;
  key: string;
  question: string;
  every: string | null;
  cron: string | null;
  timeZone: string;
  options: SearchOptions;
  paused: boolean;
  createdAt: Date;
}

export type NewWatch = Pick<StoredWatch, "question" | "every" | "cron" | "timeZone" | "options">;

const COLUMNS = `w.id, c.key, c.user_name AS "user", c.topic_name AS topic, question, every, cron,
  time_zone AS "timeZone", options, paused, w.created_at AS "createdAt"`;
const WATCHES = "watches w JOIN conversations c ON c.id = w.conversation_id";

export async function addWatch(sql: Sql, conversationId: string, watch: NewWatch): Promise<StoredWatch> {
  const [row] = await sql.rows<StoredWatch>(
    `WITH w AS (INSERT INTO watches (conversation_id, question, every, cron, time_zone, options)
                VALUES ($1, $2, $3, $4, $5, $6) RETURNING *)
     SELECT ${COLUMNS} FROM w JOIN conversations c ON c.id = w.conversation_id`,
    [conversationId, watch.question, watch.every, watch.cron, watch.timeZone, json(watch.options)],
  );
  return row as StoredWatch;
}

export function listWatches(sql: Sql, conversationId: string): Promise<StoredWatch[]> {
  return sql.rows(`SELECT ${COLUMNS} FROM ${WATCHES} WHERE c.id = $1 ORDER BY w.created_at`, [
    conversationId,
  ]);
}

export async function findWatch(sql: Sql, key: string, id: string): Promise<StoredWatch | null> {
  const [row] = await sql.rows<StoredWatch>(
    `SELECT ${COLUMNS} FROM ${WATCHES} WHERE c.key = $1 AND w.id = $2 AND c.deleting_since IS NULL`,
    [key, id],
  );
  return row ?? null;
}

/** Finds a watch, and holds its conversation's lock until the transaction ends. */
export async function lockWatch(sql: Sql, key: string, id: string): Promise<StoredWatch | null> {
  await sql.rows("SELECT FROM conversations WHERE key = $1 FOR NO KEY UPDATE", [key]);
  return findWatch(sql, key, id);
}

export async function setPaused(sql: Sql, id: string, paused: boolean): Promise<void> {
  await sql.rows("UPDATE watches SET paused = $2 WHERE id = $1", [id, paused]);
}

export async function deleteWatch(sql: Sql, id: string): Promise<void> {
  await sql.rows("DELETE FROM watches WHERE id = $1", [id]);
}

export async function lastRunOf(sql: Sql, watchId: string): Promise<Watch["lastRun"]> {
  const [turn] = await sql.rows<{ id: string; at: Date; status: TurnStatus; changes: Changes | null }>(
    "SELECT id, created_at AS at, status, changes FROM turns WHERE watch_id = $1 ORDER BY number DESC LIMIT 1",
    [watchId],
  );
  if (!turn) return null;
  const run = { at: turn.at.toISOString(), turnId: turn.id };
  if (turn.status === "failed" || turn.status === "cancelled") return { ...run, outcome: "failed" };
  if (turn.status !== "done") return { ...run, outcome: "running" };
  return { ...run, outcome: turn.changes && hasChanges(turn.changes) ? "changed" : "unchanged" };
}

/** Watches whose schedule has not been looked at for a while. */
export function claimUnsyncedWatches(sql: Sql): Promise<StoredWatch[]> {
  return sql.rows(
    `UPDATE watches w SET synced_at = now() FROM conversations c
     WHERE c.id = w.conversation_id AND c.deleting_since IS NULL AND w.id IN (
       SELECT id FROM watches WHERE synced_at < now() - interval '1 minute'
       ORDER BY synced_at LIMIT 50 FOR NO KEY UPDATE SKIP LOCKED)
     RETURNING ${COLUMNS}`,
  );
}

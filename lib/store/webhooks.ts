import { randomBytes } from "node:crypto";
import type { NewWebhook, Webhook, WebhookEvent } from "../contract/webhook.js";
import type { Sql } from "./database.js";

export interface Delivery {
  webhookId: string;
  url: string;
  secret: string;
  conversationId: string;
  conversation: WebhookEvent["data"]["conversation"];
  turnId: string;
  createdAt: Date;
}

interface WebhookRow extends Omit<Webhook, "createdAt" | "lastAttemptAt"> {
  createdAt: Date;
  lastAttemptAt: Date | null;
}

const COLUMNS = `id, url, created_at AS "createdAt", last_attempt_at AS "lastAttemptAt", last_error AS "lastError"`;

export async function addWebhook(sql: Sql, conversationId: string, url: string): Promise<NewWebhook> {
  const secret = `whsec_${randomBytes(32).toString("base64")}`;
  const [row] = await sql.rows<WebhookRow>(
    `INSERT INTO webhooks (conversation_id, url, secret) VALUES ($1, $2, $3) RETURNING ${COLUMNS}`,
    [conversationId, url, secret],
  );
  return { ...webhookOf(row as WebhookRow), secret };
}

export async function listWebhooks(sql: Sql, conversationId: string): Promise<Webhook[]> {
  const rows = await sql.rows<WebhookRow>(
    `SELECT ${COLUMNS} FROM webhooks WHERE conversation_id = $1 ORDER BY created_at`,
    [conversationId],
  );
  return rows.map(webhookOf);
}

/** Null if the conversation has no such webhook. */
export async function deleteWebhook(sql: Sql, conversationId: string, id: string): Promise<string | null> {
  const rows = await sql.rows("DELETE FROM webhooks WHERE conversation_id = $1 AND id = $2 RETURNING id", [
    conversationId,
    id,
  ]);
  return rows.length > 0 ? id : null;
}

/** Call it in the transaction that ends the turn. A watch's run that found no news is not told of. */
export async function queueDeliveries(sql: Sql, turnId: string): Promise<void> {
  await sql.rows(
    `INSERT INTO webhook_deliveries (webhook_id, turn_id)
     SELECT w.id, t.id FROM turns t JOIN webhooks w USING (conversation_id)
     WHERE t.id = $1 AND (asked_by <> 'watch' OR status <> 'done' OR jsonb_path_exists(changes, '$.*[*]'))
     FOR KEY SHARE OF w`,
    [turnId],
  );
}

/** New deliveries, and those whose workflow may have been lost. */
export function claimDeliveries(sql: Sql): Promise<{ key: string; id: string }[]> {
  return sql.rows(
    `UPDATE webhook_deliveries d SET signalled_at = now() FROM webhooks w, conversations c
     WHERE w.id = webhook_id AND c.id = conversation_id AND c.deleting_since IS NULL AND d.id IN (
       SELECT id FROM webhook_deliveries WHERE signalled_at < now() - interval '1 minute'
       ORDER BY signalled_at LIMIT 50 FOR NO KEY UPDATE SKIP LOCKED)
     RETURNING c.key, d.id`,
  );
}

/** Null once it is over, or its webhook or conversation is gone. */
export async function findDelivery(sql: Sql, id: string): Promise<Delivery | null> {
  const [row] = await sql.rows<Delivery>(
    `SELECT w.id AS "webhookId", url, secret, c.id AS "conversationId", turn_id AS "turnId", d.created_at AS "createdAt",
       json_build_object('id', key, 'user', user_name, 'topic', topic_name) AS conversation
     FROM webhook_deliveries d JOIN webhooks w ON w.id = webhook_id JOIN conversations c ON c.id = conversation_id
     WHERE d.id = $1 AND c.deleting_since IS NULL`,
    [id],
  );
  return row ?? null;
}

export async function recordAttempt(sql: Sql, webhookId: string, error: string | null): Promise<void> {
  await sql.rows("UPDATE webhooks SET last_attempt_at = now(), last_error = $2 WHERE id = $1", [
    webhookId,
    error,
  ]);
}

export async function endDelivery(sql: Sql, id: string): Promise<void> {
  await sql.rows("DELETE FROM webhook_deliveries WHERE id = $1", [id]);
}

function webhookOf({ createdAt, lastAttemptAt, ...row }: WebhookRow): Webhook {
  return { ...row, createdAt: createdAt.toISOString(), lastAttemptAt: lastAttemptAt?.toISOString() ?? null };
}

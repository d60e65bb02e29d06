import { CONVERSATION_COLUMNS, type StoredConversation } from "./conversations.js";
import type { Sql } from "./database.js";
import { hashSecret, newSecret } from "./tokens.js";

/** Returns the secret itself, which is not stored. It replaces any earlier one. */
export async function createFeedSecret(sql: Sql, conversationId: string): Promise<string> {
  const secret = newSecret("feed");
  await sql.rows(
    `INSERT INTO feed_secrets (conversation_id, sha256) VALUES ($1, $2)
     ON CONFLICT (conversation_id) DO UPDATE SET sha256 = $2`,
    [conversationId, hashSecret(secret)],
  );
  return secret;
}

export async function revokeFeedSecret(sql: Sql, conversationId: string): Promise<void> {
  await sql.rows("DELETE FROM feed_secrets WHERE conversation_id = $1", [conversationId]);
}

export async function conversationOfFeed(sql: Sql, secret: string): Promise<StoredConversation | null> {
  const [row] = await sql.rows<StoredConversation>(
    `SELECT ${CONVERSATION_COLUMNS} FROM conversations JOIN feed_secrets ON conversation_id = id
     WHERE sha256 = $1 AND deleting_since IS NULL`,
    [hashSecret(secret)],
  );
  return row ?? null;
}

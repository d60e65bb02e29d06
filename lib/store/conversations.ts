import type { TopicPage, UserPage } from "../contract/conversation.js";
import { type ConversationName, conversationKey, refersTo, slugOf } from "../contract/names.js";
import type { SearchOptions } from "../contract/requests.js";
import { EMPTY_MEMORY, type Memory } from "../conversation/memory.js";
import type { ConversationSnapshot } from "../conversation/messages.js";
import { json, type Sql } from "./database.js";
import { nameTaken } from "./names.js";
import { RefusedError } from "./refused.js";

export interface StoredConversation extends ConversationName {
  id: string;
  key: string;
  defaults: SearchOptions;
  lastTurn: number;
  deleting: boolean;
}

export interface PageRequest {
  limit: number;
  after?: string;
}

export const CONVERSATION_COLUMNS = `id, key, user_name AS "user", topic_name AS topic, defaults, last_turn AS "lastTurn",
  deleting_since IS NOT NULL AS deleting`;

export async function findConversation(sql: Sql, key: string): Promise<StoredConversation | null> {
  const [row] = await sql.rows<StoredConversation>(
    `SELECT ${CONVERSATION_COLUMNS} FROM conversations WHERE key = $1 AND deleting_since IS NULL`,
    [key],
  );
  return row ?? null;
}

/** Finds or creates a conversation, and holds its lock until the transaction ends. */
export async function lockConversation(sql: Sql, name: ConversationName): Promise<StoredConversation> {
  const [row] = await sql.rows<StoredConversation>(
    `INSERT INTO conversations (key, user_key, topic_key, user_name, topic_name) VALUES ($1, $2, $3, $4, $5)
     ON CONFLICT (key) DO UPDATE SET updated_at = now() RETURNING ${CONVERSATION_COLUMNS}`,
    [conversationKey(name), slugOf(name.user), slugOf(name.topic), shown(name.user), shown(name.topic)],
  );
  if (!row || row.deleting) {
    throw new RefusedError("conflict", "This conversation is being deleted. Try again in a few seconds.");
  }
  if (!refersTo(name.topic, row.topic)) throw nameTaken("topic", name.topic, row.topic);
  return row;
}

export async function setDefaults(sql: Sql, conversationId: string, defaults: SearchOptions): Promise<void> {
  await sql.rows("UPDATE conversations SET defaults = $2 WHERE id = $1", [conversationId, json(defaults)]);
}

/** All that a workflow needs to take a conversation up, read at one instant. */
export async function loadSnapshot(sql: Sql, key: string): Promise<ConversationSnapshot | null> {
  const [row] = await sql.rows<Omit<ConversationSnapshot, "memory"> & { memory: Memory | null }>(
    `SELECT c.id AS "conversationId", c.last_turn AS "lastTurn",
       (SELECT memory FROM turns WHERE conversation_id = c.id AND memory IS NOT NULL
        ORDER BY number DESC LIMIT 1) AS memory,
       (SELECT coalesce(jsonb_agg(jsonb_build_object(
          'conversationId', c.id, 'turnId', id, 'number', number, 'question', question) ORDER BY number), '[]')
        FROM turns WHERE conversation_id = c.id AND ended_at IS NULL) AS queue
     FROM conversations c WHERE key = $1 AND deleting_since IS NULL`,
    [key],
  );
  return row ? { ...row, memory: row.memory ?? EMPTY_MEMORY } : null;
}

/** With `only`, lists that one user at most. */
export async function listUsers(sql: Sql, page: PageRequest, only: string | null): Promise<UserPage> {
  const rows = await sql.rows<{ name: string; cursor: string }>(
    `SELECT DISTINCT ON (user_key) user_name AS name, user_key AS cursor FROM conversations
     WHERE user_key > $1 AND ($3::text IS NULL OR user_key = $3) AND deleting_since IS NULL
     ORDER BY user_key, created_at LIMIT $2`,
    [page.after ?? "", page.limit + 1, only],
  );
  return { users: rows.slice(0, page.limit).map(({ name }) => ({ name })), next: nextCursor(rows, page) };
}

export async function listTopics(sql: Sql, user: string, page: PageRequest): Promise<TopicPage> {
  const rows = await sql.rows<{ name: string; id: string; turnCount: number; at: Date; cursor: string }>(
    `SELECT topic_name AS name, key AS id, updated_at AS at, topic_key AS cursor,
       last_turn - (SELECT count(*)::int FROM turns WHERE conversation_id = conversations.id AND ended_at IS NULL)
         AS "turnCount"
     FROM conversations WHERE user_key = $1 AND topic_key > $2 AND deleting_since IS NULL
     ORDER BY topic_key LIMIT $3`,
    [slugOf(user), page.after ?? "", page.limit + 1],
  );
  const topics = rows
    .slice(0, page.limit)
    .map(({ name, id, turnCount, at }) => ({ name, id, turnCount, updatedAt: at.toISOString() }));
  return { topics, next: nextCursor(rows, page) };
}

function nextCursor(rows: { cursor: string }[], { limit }: PageRequest): string | null {
  return rows.length > limit ? (rows[limit - 1]?.cursor ?? null) : null;
}

/** A name as typed, less the control characters that its id also drops. */
function shown(name: string): string {
  return name
    .replace(/\s/g, " ")
    .replace(/[\p{Cc}\p{Surrogate}]/gu, "")
    .trim();
}

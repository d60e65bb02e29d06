import type { ForkRequest } from "../contract/requests.js";
import { lockConversation, type StoredConversation } from "./conversations.js";
import { json, type Sql } from "./database.js";
import { copyPassages } from "./passages.js";
import { RefusedError } from "./refused.js";

/** Call it in a transaction. The copy shares no row with its origin, so either can be deleted. */
export async function forkConversation(
  sql: Sql,
  origin: StoredConversation,
  { topic, afterTurn }: ForkRequest,
): Promise<StoredConversation> {
  if (afterTurn > origin.lastTurn) {
    throw new RefusedError(
      "mismatch",
      `There is no turn ${afterTurn}: this conversation has ${origin.lastTurn}.`,
    );
  }
  const [open] = await sql.rows<{ number: number }>(
    `SELECT generate_series(1, $2::int) AS number
     EXCEPT SELECT number FROM turns WHERE conversation_id = $1 AND ended_at IS NOT NULL
     ORDER BY number LIMIT 1`,
    [origin.id, afterTurn],
  );
  if (open) throw new RefusedError("conflict", `Turn ${open.number} has not ended. Wait for it.`);

  const fork = await lockConversation(sql, { user: origin.user, topic });
  // Only a row made by this transaction has its start time.
  const made = await sql.rows(
    "UPDATE conversations SET last_turn = $2, defaults = $3 WHERE id = $1 AND created_at = now() RETURNING id",
    [fork.id, afterTurn, json(origin.defaults)],
  );
  if (made.length === 0)
    throw new RefusedError("conflict", `The topic ${fork.topic} exists. Choose a new name.`);

  await copyTurns(sql, origin.id, fork.id, afterTurn);
  await copyDocuments(sql, origin.id, fork.id);
  return fork;
}

/** Of a turn's events only the last is copied: it carries the whole turn. */
async function copyTurns(sql: Sql, from: string, to: string, afterTurn: number): Promise<void> {
  const turnColumns = `number, request_hash, question, asked_by, retry_of, options, status, language, standalone, queries, steps, depth, outline,
    briefing, script, kept_round, changes, input_tokens, output_tokens, searches, speech_characters, warnings, error, memory,
    created_at, ended_at, outdated_at`;
  const roundColumns = "round, sources, take, draft, validation";
  const clipColumns =
    "round, speaker, sentence, text, language, position, audio, mime_type, duration_ms, failure, spoken_at";
  await sql.rows(
    `WITH old AS MATERIALIZED (
       SELECT id, gen_random_uuid() AS copy FROM turns WHERE conversation_id = $1 AND number <= $3
     ), turn_copies AS (
       INSERT INTO turns (id, conversation_id, last_event, ${turnColumns})
       SELECT copy, $2, 1, ${turnColumns} FROM turns JOIN old USING (id)
     ), round_copies AS (
       INSERT INTO rounds (turn_id, ${roundColumns}) SELECT copy, ${roundColumns} FROM rounds JOIN old ON old.id = turn_id
     ), clip_copies AS (
       INSERT INTO clips (turn_id, ${clipColumns}) SELECT copy, ${clipColumns} FROM clips JOIN old ON old.id = turn_id
     )
     INSERT INTO events (turn_id, id, name) SELECT copy, 1, 'end' FROM old`,
    [from, to, afterTurn],
  );
}

async function copyDocuments(sql: Sql, from: string, to: string): Promise<void> {
  const columns = `name, url, sha256, bytes, content, file_type, status, text, pages, passages, warnings,
    published_on, created_at, fetched_at, replaced_at`;
  // The lock keeps each from being finished or deleted between its row's copy and its passages'.
  const documents = await sql.rows<{ id: string; copy: string; replaces: string | null }>(
    `SELECT id, gen_random_uuid() AS copy, replaces FROM documents
     WHERE conversation_id = $1 AND status <> 'failed' ORDER BY replaces NULLS FIRST FOR SHARE`,
    [from],
  );
  for (const { id, copy, replaces } of documents) {
    await sql.rows(
      `INSERT INTO documents (id, conversation_id, replaces, ${columns})
       SELECT $2, $3, $4, ${columns} FROM documents WHERE id = $1`,
      [id, copy, to, documents.find((other) => other.id === replaces)?.copy],
    );
    await copyPassages(sql, { fromDocumentId: id, toDocumentId: copy, toConversationId: to });
    await sql.rows(
      `UPDATE rounds SET sources = replace(sources::text, $1, $2)::jsonb FROM turns
       WHERE id = turn_id AND conversation_id = $3 AND sources @> $4`,
      [id, copy, to, json([{ documentId: id }])],
    );
  }
}

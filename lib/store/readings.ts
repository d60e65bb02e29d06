// A pending row of `documents`, from when it is accepted until it is ready or refused.
import { storableText } from "../text/characters.js";
import { json, type Sql } from "./database.js";
import { deleteDocument, hashOf, keptFile } from "./documents.js";
import { type DocumentToIndex, type Index, saveIndex } from "./passages.js";
import { markOutdatedTurns } from "./turns/outdated.js";
import { addWarnings } from "./turns/progress.js";
import { WAKE_CHANNEL } from "./wakeups.js";

export interface Reading {
  id: string;
  /** The document that it is for: its own id, unless it is a replacement. */
  documentId: string;
  conversationId: string;
  name: string;
  url: string | null;
}

export interface ReadDocument {
  text: string;
  pages: number | null;
  warnings: string[];
  fileType: string;
  /** For an address: what it served, and the day that the page gives as its own. */
  fetched?: { bytes: Uint8Array; publishedOn: string | null };
  document: DocumentToIndex;
  index: Index;
}

const READING = `d.id, coalesce(d.replaces, d.id) AS "documentId", d.conversation_id AS "conversationId", d.name, d.url`;
const REPLACED_COLUMNS = `name, url, sha256, bytes, content, file_type, published_on, fetched_at,
  status, text, pages, passages, warnings, error`;

/** Null once it has been read, refused or deleted. */
export async function findReading(sql: Sql, id: string): Promise<Reading | null> {
  const [row] = await sql.rows<Reading>(
    `SELECT ${READING} FROM documents d WHERE id = $1 AND status = 'pending'`,
    [id],
  );
  return row ?? null;
}

/** Those that were accepted before a turn's question. */
export function readingsBefore(sql: Sql, turnId: string): Promise<Reading[]> {
  return sql.rows(
    `SELECT ${READING} FROM documents d JOIN turns t USING (conversation_id)
     WHERE t.id = $1 AND d.status = 'pending' AND d.created_at <= t.created_at ORDER BY d.created_at`,
    [turnId],
  );
}

/** Null if it was replaced or deleted meanwhile. */
export async function fileToRead(sql: Sql, id: string): Promise<Buffer | null> {
  const file = await keptFile(sql, id);
  if (!file) return null;
  const bytes = Buffer.alloc(file.size);
  let size = 0;
  for await (const piece of file.pieces(0, file.size)) size += piece.copy(bytes, size);
  return size === file.size ? bytes : null;
}

/** Call it in a transaction. A replacement's text, file and passages take the old ones' place together. */
export async function markReady(sql: Sql, { id, documentId }: Reading, read: ReadDocument): Promise<void> {
  const { document, index, fetched } = read;
  await lockDocument(sql, documentId);
  const ready = await sql.rows(
    `UPDATE documents SET status = 'ready', name = $2, text = $3, pages = $4, passages = $5, warnings = $6, file_type = $7
     WHERE id = $1 AND status = 'pending' RETURNING id`,
    [id, document.title, read.text, read.pages, document.passages.length, json(read.warnings), read.fileType],
  );
  if (ready.length === 0) return;
  if (fetched) {
    await sql.rows(
      "UPDATE documents SET content = $2, bytes = $3, sha256 = $4, published_on = $5, fetched_at = now() WHERE id = $1",
      [id, fetched.bytes, fetched.bytes.length, hashOf(fetched.bytes), fetched.publishedOn],
    );
  }
  const isReplacement = id !== documentId;
  const isSameText = isReplacement && (await takePlace(sql, id, documentId));
  // A page's markup may change at every fetch, and the same article should not be embedded each time.
  if (!(fetched && isSameText)) {
    await saveIndex(sql, document, index);
    if (isReplacement) await markOutdatedTurns(sql, document.conversationId, documentId);
  }
  await wake(sql, documentId);
}

/** Call it in a transaction. Ends a watch's fetch if it brought the very bytes that are kept, and tells if so. */
export async function endIfUnchanged(
  sql: Sql,
  { id, documentId }: Reading,
  bytes: Uint8Array,
): Promise<boolean> {
  await lockDocument(sql, documentId);
  const ended = await sql.rows(
    `WITH same AS (DELETE FROM documents WHERE id = $1 AND replaces IS NOT NULL AND sha256 = $2 RETURNING replaces)
     UPDATE documents SET fetched_at = now() FROM same WHERE id = same.replaces RETURNING id`,
    [id, hashOf(bytes)],
  );
  await wake(sql, documentId);
  return ended.length > 0;
}

/** Call it in a transaction. A refused replacement leaves the document as it was, with the reason. */
export async function markFailed(sql: Sql, { id, documentId, name }: Reading, reason: string): Promise<void> {
  await lockDocument(sql, documentId);
  const outcome = id === documentId ? "it was not searched" : "its earlier text was searched";
  for (const turn of await turnsWaitingFor(sql, id)) {
    await addWarnings(sql, turn.id, [`${name} could not be read, so ${outcome}. ${reason}`]);
  }
  await sql.rows(
    id === documentId
      ? "UPDATE documents SET status = 'failed', content = NULL, error = $2 WHERE id = $1 AND status = 'pending'"
      : `WITH refused AS (DELETE FROM documents WHERE id = $1 RETURNING replaces)
         UPDATE documents SET error = $2 FROM refused WHERE id = refused.replaces`,
    [id, storableText(reason)],
  );
  await wake(sql, documentId);
}

/** Pending rows whose workflow may never have started. */
export function claimQuietDocuments(sql: Sql): Promise<{ key: string; documentId: string }[]> {
  return sql.rows(
    `UPDATE documents d SET signalled_at = now() FROM conversations c
     WHERE c.id = d.conversation_id AND c.deleting_since IS NULL AND d.id IN (
       SELECT id FROM documents WHERE status = 'pending' AND signalled_at < now() - interval '10 seconds'
       LIMIT 50 FOR NO KEY UPDATE SKIP LOCKED)
     RETURNING c.key, d.id AS "documentId"`,
  );
}

function turnsWaitingFor(sql: Sql, id: string): Promise<{ id: string }[]> {
  return sql.rows(
    `SELECT t.id FROM documents d JOIN turns t USING (conversation_id)
     WHERE d.id = $1 AND d.status = 'pending' AND d.created_at <= t.created_at
       AND t.ended_at IS NULL AND t.options->>'scope' IS DISTINCT FROM 'web' ORDER BY t.number`,
    [id],
  );
}

/** Returns whether the text is the same as before. */
async function takePlace(sql: Sql, id: string, documentId: string): Promise<boolean> {
  const copies = await sql.rows<{ id: string }>(
    `SELECT d.id FROM documents d JOIN documents new USING (conversation_id, sha256)
     WHERE new.id = $1 AND d.id <> $2 AND d.replaces IS NULL AND d.url IS NULL AND new.url IS NULL`,
    [id, documentId],
  );
  for (const copy of copies) await deleteDocument(sql, copy.id);
  const changed = await sql.rows(
    `UPDATE documents d SET replaced_at = CASE WHEN d.text IS NOT NULL THEN now() END FROM documents new
     WHERE new.id = $1 AND d.id = $2 AND d.text IS DISTINCT FROM new.text RETURNING d.id`,
    [id, documentId],
  );
  await sql.rows(
    `UPDATE documents SET (${REPLACED_COLUMNS}) = (SELECT ${REPLACED_COLUMNS} FROM documents WHERE id = $1) WHERE id = $2`,
    [id, documentId],
  );
  await sql.rows("DELETE FROM documents WHERE id = $1", [id]);
  return changed.length === 0;
}

/** Everything locks a document before its replacement, so that no two wait for each other. */
async function lockDocument(sql: Sql, id: string): Promise<void> {
  await sql.rows("SELECT FROM documents WHERE id = $1 FOR NO KEY UPDATE", [id]);
}

async function wake(sql: Sql, id: string): Promise<void> {
  await sql.rows("SELECT pg_notify($1, $2)", [WAKE_CHANNEL, id]);
}

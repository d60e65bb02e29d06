import { createHash } from "node:crypto";
import type { Document } from "../contract/document.js";
import { json, type Sql } from "./database.js";
import { WAKE_CHANNEL } from "./wakeups.js";

type DocumentRow = Omit<Document, "createdAt"> & { createdAt: Date };

export interface ReadDocument {
  text: string;
  pages: number | null;
  passages: number;
  warnings: string[];
}

const COLUMNS = `id, name, status, bytes, pages, passages, warnings, error, created_at AS "createdAt"`;

/** Call it under the conversation's lock. The same file twice is stored once; a refused one is tried anew. */
export async function addDocument(
  sql: Sql,
  conversationId: string,
  name: string,
  content: Uint8Array,
): Promise<Document> {
  const file = [conversationId, createHash("sha256").update(content).digest()];
  await sql.rows(
    "DELETE FROM documents WHERE conversation_id = $1 AND sha256 = $2 AND status = 'failed'",
    file,
  );
  const [known] = await sql.rows<DocumentRow>(
    `SELECT ${COLUMNS} FROM documents WHERE conversation_id = $1 AND sha256 = $2`,
    file,
  );
  if (known) return documentOf(known);
  const [added] = await sql.rows<DocumentRow>(
    `INSERT INTO documents (conversation_id, sha256, name, bytes, content) VALUES ($1, $2, $3, $4, $5)
     RETURNING ${COLUMNS}`,
    [...file, name, content.length, content],
  );
  return documentOf(added as DocumentRow);
}

export async function listDocuments(sql: Sql, conversationId: string): Promise<Document[]> {
  const rows = await sql.rows<DocumentRow>(
    `SELECT ${COLUMNS} FROM documents WHERE conversation_id = $1 ORDER BY created_at`,
    [conversationId],
  );
  return rows.map(documentOf);
}

export async function findDocument(sql: Sql, conversationId: string, id: string): Promise<Document | null> {
  const [row] = await sql.rows<DocumentRow>(
    `SELECT ${COLUMNS} FROM documents WHERE conversation_id = $1 AND id = $2`,
    [conversationId, id],
  );
  return row ? documentOf(row) : null;
}

export async function documentText(sql: Sql, id: string): Promise<string | null> {
  const [row] = await sql.rows<{ text: string | null }>("SELECT text FROM documents WHERE id = $1", [id]);
  return row?.text ?? null;
}

export async function deleteDocument(sql: Sql, id: string): Promise<void> {
  await sql.rows("DELETE FROM documents WHERE id = $1", [id]);
}

/** The documents added before a turn's question that are still being read. */
export function pendingDocuments(sql: Sql, turnId: string): Promise<{ id: string; name: string }[]> {
  return sql.rows(
    `SELECT d.id, d.name FROM documents d JOIN turns t USING (conversation_id)
     WHERE t.id = $1 AND d.status = 'pending' AND d.created_at <= t.created_at`,
    [turnId],
  );
}

/** Null once the document has been read, refused or deleted. */
export async function pendingFile(
  sql: Sql,
  id: string,
): Promise<{ conversationId: string; name: string; bytes: Buffer } | null> {
  const [row] = await sql.rows<{ conversationId: string; name: string; size: number }>(
    `SELECT conversation_id AS "conversationId", name, bytes AS size FROM documents
     WHERE id = $1 AND status = 'pending'`,
    [id],
  );
  if (!row) return null;
  // In pieces: the driver receives bytes as text twice their size, and would stall on a large file.
  const piece = 4 * 1024 * 1024;
  const bytes = Buffer.alloc(row.size);
  for (let offset = 0; offset < row.size; offset += piece) {
    const [part] = await sql.rows<{ content: Buffer | null }>(
      "SELECT substring(content FROM $2::int + 1 FOR $3) AS content FROM documents WHERE id = $1",
      [id, offset, piece],
    );
    if (!part?.content) return null;
    part.content.copy(bytes, offset);
  }
  return { conversationId: row.conversationId, name: row.name, bytes };
}

/** False if the document was no longer pending. Index its passages in the same transaction. */
export async function markReady(sql: Sql, id: string, read: ReadDocument): Promise<boolean> {
  const rows = await sql.rows(
    `UPDATE documents SET status = 'ready', content = NULL, text = $3, pages = $4, passages = $5, warnings = $6
     WHERE id = $1 AND status = 'pending' RETURNING pg_notify($2, id::text)`,
    [id, WAKE_CHANNEL, read.text, read.pages, read.passages, json(read.warnings)],
  );
  return rows.length > 0;
}

export async function markFailed(sql: Sql, id: string, error: string): Promise<void> {
  await sql.rows(
    `UPDATE documents SET status = 'failed', content = NULL, error = $3
     WHERE id = $1 AND status = 'pending' RETURNING pg_notify($2, id::text)`,
    [id, WAKE_CHANNEL, error],
  );
}

/** Pending documents whose workflow may never have started. */
export function claimQuietDocuments(sql: Sql): Promise<{ key: string; documentId: string }[]> {
  return sql.rows(
    `UPDATE documents d SET signalled_at = now() FROM conversations c
     WHERE c.id = d.conversation_id AND c.deleting_since IS NULL AND d.id IN (
       SELECT id FROM documents WHERE status = 'pending' AND signalled_at < now() - interval '10 seconds'
       LIMIT 50 FOR NO KEY UPDATE SKIP LOCKED)
     RETURNING c.key, d.id AS "documentId"`,
  );
}

function documentOf(row: DocumentRow): Document {
  return { ...row, createdAt: row.createdAt.toISOString() };
}

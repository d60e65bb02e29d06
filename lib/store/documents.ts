import { createHash } from "node:crypto";
import type { Document } from "../contract/document.js";
import { LIMITS } from "../contract/limits.js";
import type { Sql } from "./database.js";
import { RefusedError } from "./refused.js";
import { markOutdatedTurns } from "./turns/outdated.js";

export interface NewFile {
  name: string;
  bytes: Uint8Array;
}

/** A document, and the pending row that must be read for it, if there is one. */
export interface Change {
  id: string;
  toRead: string | null;
}

interface DocumentRow extends Omit<Document, "createdAt" | "fetchedAt" | "replacedAt"> {
  createdAt: Date;
  fetchedAt: Date | null;
  replacedAt: Date | null;
}

const EARLIER_NAMESAKES = `FROM documents e WHERE e.conversation_id = d.conversation_id AND e.name = d.name
  AND e.replaces IS NULL AND e.status <> 'failed' AND (e.created_at, e.id) < (d.created_at, d.id)`;

/** What citations call the document `d`: "hours.txt", or "hours.txt (2)". */
export const CITED_TITLE = `d.name || (SELECT coalesce(' (' || nullif(count(*), 0) + 1 || ')', '') ${EARLIER_NAMESAKES})`;

const DOCUMENTS = `SELECT id, name, ${CITED_TITLE} AS title,
    (SELECT e.id ${EARLIER_NAMESAKES} AND e.url IS NULL AND d.url IS NULL AND d.status <> 'failed'
     ORDER BY e.created_at, e.id LIMIT 1) AS "nameTakenBy",
    url, CASE WHEN EXISTS (SELECT FROM documents WHERE replaces = d.id) THEN 'pending' ELSE status END AS status,
    bytes, pages, passages, warnings, error, file_type AS "fileType",
    created_at AS "createdAt", fetched_at AS "fetchedAt", replaced_at AS "replacedAt"
  FROM documents d WHERE conversation_id = $1 AND replaces IS NULL`;

/** The driver receives bytes as text twice their size, and would stall on a large file. */
const PIECE_BYTES = 4 * 1024 * 1024;

export async function listDocuments(sql: Sql, conversationId: string): Promise<Document[]> {
  return (await sql.rows<DocumentRow>(`${DOCUMENTS} ORDER BY created_at, id`, [conversationId])).map(
    documentOf,
  );
}

export async function findDocument(sql: Sql, conversationId: string, id: string): Promise<Document | null> {
  const [row] = await sql.rows<DocumentRow>(`${DOCUMENTS} AND id = $2`, [conversationId, id]);
  return row ? documentOf(row) : null;
}

export async function documentText(sql: Sql, id: string): Promise<string | null> {
  const [row] = await sql.rows<{ text: string | null }>("SELECT text FROM documents WHERE id = $1", [id]);
  return row?.text ?? null;
}

export interface KeptFile {
  size: number;
  sha256: Buffer;
  /** Its bytes from `start` up to `end`. They stop short if it is replaced or deleted meanwhile. */
  pieces(start: number, end: number): AsyncGenerator<Buffer>;
}

export async function keptFile(sql: Sql, id: string): Promise<KeptFile | null> {
  const [file] = await sql.rows<Omit<KeptFile, "pieces">>(
    "SELECT bytes AS size, sha256 FROM documents WHERE id = $1 AND content IS NOT NULL",
    [id],
  );
  if (!file) return null;
  return {
    ...file,
    async *pieces(start, end) {
      for (let offset = start; offset < end; offset += PIECE_BYTES) {
        const [row] = await sql.rows<{ piece: Buffer }>(
          `SELECT substring(content FROM $3::int + 1 FOR $4) AS piece FROM documents
           WHERE id = $1 AND sha256 = $2 AND content IS NOT NULL`,
          [id, file.sha256, offset, Math.min(PIECE_BYTES, end - offset)],
        );
        if (!row) return;
        yield row.piece;
      }
    },
  };
}

/** Call it under the conversation's lock. The same file twice is stored once; a refused one is tried anew. */
export async function addFile(sql: Sql, conversationId: string, file: NewFile): Promise<Change> {
  const sha256 = hashOf(file.bytes);
  await sql.rows("DELETE FROM documents WHERE conversation_id = $1 AND sha256 = $2 AND status = 'failed'", [
    conversationId,
    sha256,
  ]);
  const known = await findByHash(sql, conversationId, sha256);
  // Release 0.1 kept no files, so adding one again is how it comes to be kept and read anew.
  if (known && !known.isKept) return stage(sql, known.id, { ...file, name: known.name });
  if (known) return { id: known.id, toRead: known.status === "pending" ? known.id : null };
  return insert(sql, "(conversation_id, name, sha256, bytes, content) VALUES ($1, $2, $3, $4, $5)", [
    conversationId,
    file.name,
    sha256,
    file.bytes.length,
    file.bytes,
  ]);
}

/** Call it under the conversation's lock. The file takes the place of the first of its name, if there is one. */
export async function addOrReplaceFile(sql: Sql, conversationId: string, file: NewFile): Promise<Change> {
  const [first] = await sql.rows<{ id: string; isSame: boolean }>(
    `SELECT id, sha256 = $3 AND NOT EXISTS (SELECT FROM documents WHERE replaces = d.id) AS "isSame"
     FROM documents d
     WHERE conversation_id = $1 AND name = $2 AND replaces IS NULL AND url IS NULL AND status <> 'failed'
     ORDER BY created_at, id LIMIT 1`,
    [conversationId, file.name, hashOf(file.bytes)],
  );
  if (!first || first.isSame) return addFile(sql, conversationId, file);
  return replaceFile(sql, conversationId, first.id, file);
}

/** Call it under the conversation's lock. A copy of the file under the same name gives way, once it is read. */
export async function replaceFile(
  sql: Sql,
  conversationId: string,
  id: string,
  file: NewFile,
): Promise<Change> {
  const copy = await findByHash(sql, conversationId, hashOf(file.bytes));
  if (copy && copy.id !== id && copy.name !== file.name) {
    throw new RefusedError(
      "conflict",
      `This file is already in the topic, as ${copy.name}. Remove that first.`,
    );
  }
  return stage(sql, id, file);
}

/** Call it under the conversation's lock. An address that is already there is fetched again. */
export async function addAddress(sql: Sql, conversationId: string, address: string): Promise<Change> {
  const { href, protocol } = new URL(address.replace(/#.*/s, ""));
  const [known] = await sql.rows<{ id: string }>(
    "SELECT id FROM documents WHERE conversation_id = $1 AND url = $2 AND replaces IS NULL",
    [conversationId, href],
  );
  if (known) return readAgain(sql, known.id);
  // It stands in until the page's title is known.
  const name = href.slice(`${protocol}//`.length).slice(0, LIMITS.documentNameCharacters);
  return insert(sql, "(conversation_id, name, url, bytes) VALUES ($1, $2, $3, 0)", [
    conversationId,
    name,
    href,
  ]);
}

/**
 * Call it under the conversation's lock. Reads a document's kept file again, or fetches its address again.
 * With `ifChanged`, the new row carries the old hash, so that a fetch of the same bytes can end there.
 */
export async function readAgain(sql: Sql, id: string, { ifChanged = false } = {}): Promise<Change> {
  const { status, canBeRead } = await beginChange(sql, id);
  if (status === "pending") return { id, toRead: id };
  const [underWay] = await sql.rows<{ id: string }>("SELECT id FROM documents WHERE replaces = $1", [id]);
  if (underWay) return { id, toRead: underWay.id };
  if (!canBeRead) throw new RefusedError("conflict", "Its file is not kept. Add the file again.");
  const { toRead } = await insert(
    sql,
    `(replaces, conversation_id, name, url, sha256, bytes, content)
     SELECT id, conversation_id, name, url, CASE WHEN url IS NULL OR $2 THEN sha256 END,
       bytes, CASE WHEN url IS NULL THEN content END
     FROM documents WHERE id = $1`,
    [id, ifChanged],
  );
  return { id, toRead };
}

/** Call it under the conversation's lock. Returns the rows to read. */
export async function fetchAddressesAgain(sql: Sql, conversationId: string): Promise<string[]> {
  const addresses = await sql.rows<{ id: string }>(
    `SELECT id FROM documents
     WHERE conversation_id = $1 AND url IS NOT NULL AND replaces IS NULL AND status = 'ready' FOR NO KEY UPDATE`,
    [conversationId],
  );
  const changes: Change[] = [];
  for (const { id } of addresses) changes.push(await readAgain(sql, id, { ifChanged: true }));
  return changes.flatMap(({ toRead }) => toRead ?? []);
}

/** Call it in a transaction. */
export async function deleteDocument(sql: Sql, id: string): Promise<void> {
  const [deleted] = await sql.rows<{ conversationId: string }>(
    `DELETE FROM documents WHERE id = $1 RETURNING conversation_id AS "conversationId"`,
    [id],
  );
  if (deleted) await markOutdatedTurns(sql, deleted.conversationId, id);
}

export function hashOf(bytes: Uint8Array): Buffer {
  return createHash("sha256").update(bytes).digest();
}

/** The latest file wins. A question that waited for the one before it waits for this one. */
async function stage(sql: Sql, id: string, { name, bytes }: NewFile): Promise<Change> {
  await beginChange(sql, id);
  const [earlier] = await sql.rows<{ since: string }>(
    "DELETE FROM documents WHERE replaces = $1 RETURNING created_at::text AS since",
    [id],
  );
  const { toRead } = await insert(
    sql,
    `(replaces, conversation_id, name, sha256, bytes, content, created_at)
     SELECT id, conversation_id, $2, $3, $4, $5, coalesce($6::timestamptz, now()) FROM documents WHERE id = $1`,
    [id, name, hashOf(bytes), bytes.length, bytes, earlier?.since],
  );
  return { id, toRead };
}

/** Locks the document, and drops the reason why its last replacement was refused. */
async function beginChange(sql: Sql, id: string): Promise<{ status: string; canBeRead: boolean }> {
  const [row] = await sql.rows<{ status: string; canBeRead: boolean }>(
    `UPDATE documents SET error = NULL WHERE id = $1
     RETURNING status, content IS NOT NULL OR url IS NOT NULL AS "canBeRead"`,
    [id],
  );
  if (!row) throw new RefusedError("conflict", "The document was deleted meanwhile.");
  return row;
}

async function findByHash(
  sql: Sql,
  conversationId: string,
  sha256: Buffer,
): Promise<{ id: string; name: string; status: string; isKept: boolean } | undefined> {
  const [row] = await sql.rows<{ id: string; name: string; status: string; isKept: boolean }>(
    `SELECT id, name, status, content IS NOT NULL AS "isKept" FROM documents
     WHERE conversation_id = $1 AND sha256 = $2 AND status <> 'failed' AND replaces IS NULL AND url IS NULL`,
    [conversationId, sha256],
  );
  return row;
}

async function insert(sql: Sql, rows: string, values: unknown[]): Promise<Change> {
  const [{ id }] = (await sql.rows(`INSERT INTO documents ${rows} RETURNING id`, values)) as [{ id: string }];
  return { id, toRead: id };
}

function documentOf(row: DocumentRow): Document {
  const nameTaken = `The topic already has a file named ${row.name}. Both are cited, this one as “${row.title}”.`;
  return {
    ...row,
    warnings: row.nameTakenBy ? [nameTaken, ...row.warnings] : row.warnings,
    createdAt: row.createdAt.toISOString(),
    fetchedAt: row.fetchedAt?.toISOString() ?? null,
    replacedAt: row.replacedAt?.toISOString() ?? null,
  };
}

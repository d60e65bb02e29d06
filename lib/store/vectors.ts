import type { PassageKey } from "../retrieval/postings.js";
import { type Database, isDatabaseOutage, type Sql } from "./database.js";

export interface UnembeddedPassage extends PassageKey {
  heading: string | null;
  text: string;
}

export interface Neighbour extends PassageKey {
  /** The cosine of its angle to the question. */
  similarity: number;
}

export interface VectorScope {
  conversationId: string;
  embedderId: string;
}

const SET_UP_LOCK = 0x766563746f72;

const ENABLE = [
  `SELECT pg_advisory_xact_lock(${SET_UP_LOCK})`,
  "CREATE EXTENSION IF NOT EXISTS vector",
  // The extension can be listed though its library is gone.
  "SELECT '[1]'::vector",
];
const NO_RIGHT = "42501";
const UNKNOWN_TYPE = "42704";

/** Not a migration, because the schema must also work on a Postgres that lacks the extension. */
const SET_UP = [
  ...ENABLE,
  `CREATE TABLE IF NOT EXISTS passage_vectors (
     document_id uuid NOT NULL,
     position integer NOT NULL,
     embedder text NOT NULL,
     embedding vector NOT NULL,
     PRIMARY KEY (document_id, position, embedder),
     FOREIGN KEY (document_id, position) REFERENCES passages ON DELETE CASCADE
   )`,
];

const problems = new WeakMap<Database, string | null>();

/** Why this Postgres cannot search by meaning, or null if it can. The first call sets pgvector up. */
export async function vectorProblem(database: Database): Promise<string | null> {
  if (!problems.has(database)) problems.set(database, await problemWith(database, SET_UP));
  return problems.get(database) ?? null;
}

export async function hasVectorSupport(database: Database): Promise<boolean> {
  return (await vectorProblem(database)) === null;
}

/** The same answer, with nothing changed. */
export function tryVectors(database: Database): Promise<string | null> {
  return problemWith(database, ["SAVEPOINT trial", ...ENABLE, "ROLLBACK TO trial"]);
}

async function problemWith(database: Database, statements: string[]): Promise<string | null> {
  try {
    await database.transaction(async (sql) => {
      for (const statement of statements) await sql.rows(statement);
    });
    return null;
  } catch (error) {
    if (isDatabaseOutage(error)) throw error;
    const { code, message } = error as { code?: string; message: string };
    return `Search by meaning needs pgvector (${message}). ${remedyFor(code)}`;
  }
}

function remedyFor(code: string | undefined): string {
  if (code === NO_RIGHT)
    return "Have an administrator run CREATE EXTENSION vector in this database, then restart.";
  if (code === UNKNOWN_TYPE)
    return "Add the extension's schema to the search_path of Soundcheck's role, then restart.";
  return "Install it, or allow it in your host's settings, then restart.";
}

export function listUnembedded(
  sql: Sql,
  { embedderId, documentId, limit }: { embedderId: string; documentId?: string; limit: number },
): Promise<UnembeddedPassage[]> {
  return sql.rows(
    `SELECT document_id AS "documentId", position, heading, text FROM passages p
     WHERE ($2::uuid IS NULL OR document_id = $2) AND NOT EXISTS (
       SELECT FROM passage_vectors v
       WHERE v.document_id = p.document_id AND v.position = p.position AND v.embedder = $1
     )
     ORDER BY document_id, position LIMIT $3`,
    [embedderId, documentId ?? null, limit],
  );
}

/** Skips a passage that has a vector by now, or whose document was deleted or replaced meanwhile. */
export async function saveVectors(
  sql: Sql,
  embedderId: string,
  passages: readonly (PassageKey & { text: string })[],
  vectors: readonly Float32Array[],
): Promise<void> {
  await sql.rows(
    `INSERT INTO passage_vectors (document_id, position, embedder, embedding)
     SELECT document_id, position, $1, embedding::vector
     FROM unnest($2::uuid[], $3::integer[], $4::text[], $5::text[]) AS given (document_id, position, text, embedding)
     JOIN passages p USING (document_id, position, text)
     ORDER BY document_id, position FOR KEY SHARE OF p
     ON CONFLICT DO NOTHING`,
    [
      embedderId,
      passages.map(({ documentId }) => documentId),
      passages.map(({ position }) => position),
      passages.map(({ text }) => text),
      vectors.map(literal),
    ],
  );
}

/** The documents of a conversation whose every passage has a vector. Passages are embedded in order. */
export async function listEmbeddedDocuments(
  sql: Sql,
  { conversationId, embedderId }: VectorScope,
): Promise<string[]> {
  const rows = await sql.rows<{ id: string }>(
    `SELECT i.document_id AS id FROM indexed_documents i
     JOIN passage_vectors v ON v.document_id = i.document_id AND v.position = i.passages - 1 AND v.embedder = $2
     WHERE i.conversation_id = $1`,
    [conversationId, embedderId],
  );
  return rows.map(({ id }) => id);
}

/** An exact search, nearest first: an approximate index over all conversations would miss a small one's rows. */
export function nearestPassages(
  sql: Sql,
  search: { documentIds: readonly string[]; embedderId: string; vector: Float32Array; limit: number },
): Promise<Neighbour[]> {
  return sql.rows(
    `SELECT document_id AS "documentId", position, -(embedding <#> $3::vector) AS similarity
     FROM passage_vectors WHERE document_id = ANY($1) AND embedder = $2
     ORDER BY similarity DESC LIMIT $4`,
    [search.documentIds, search.embedderId, literal(search.vector), search.limit],
  );
}

export async function copyVectors(sql: Sql, fromDocumentId: string, toDocumentId: string): Promise<void> {
  const tables = await sql.rows("SELECT WHERE to_regclass('passage_vectors') IS NOT NULL");
  if (tables.length === 0) return;
  await sql.rows(
    `INSERT INTO passage_vectors (document_id, position, embedder, embedding)
     SELECT $2, position, embedder, embedding FROM passage_vectors WHERE document_id = $1`,
    [fromDocumentId, toDocumentId],
  );
}

function literal(vector: Float32Array): string {
  return `[${vector.join(",")}]`;
}

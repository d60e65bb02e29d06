import type { Candidate } from "../contract/research.js";
import type { PlacedPassage } from "../retrieval/sections.js";
import type { Sql } from "./database.js";
import { CITED_TITLE } from "./documents.js";
import { readPassages } from "./retrieval.js";

/** A document as the researcher can leaf through it. */
export interface BrowsableDocument {
  id: string;
  title: string;
  pages: number;
  passages: number;
}

/** A document with neither pages nor slides is counted in pages of three passages. */
const PAGE = "coalesce(page, (place->>'slide')::int, position / 3 + 1)";

/** Oldest first. */
export function listBrowsable(sql: Sql, conversationId: string): Promise<BrowsableDocument[]> {
  return sql.rows(
    `SELECT d.id, ${CITED_TITLE} AS title, i.passages,
       (SELECT ${PAGE} FROM passages WHERE document_id = d.id ORDER BY position DESC LIMIT 1) AS pages
     FROM indexed_documents i JOIN documents d ON d.id = i.document_id
     WHERE i.conversation_id = $1 AND i.passages > 0 ORDER BY d.created_at, d.id`,
    [conversationId],
  );
}

/** Each heading with the page on which it first stands. */
export function listHeadings(sql: Sql, documentId: string): Promise<{ heading: string; page: number }[]> {
  return sql.rows(
    `SELECT heading, min(${PAGE}) AS page FROM passages WHERE document_id = $1 AND heading IS NOT NULL
     GROUP BY heading ORDER BY min(position)`,
    [documentId],
  );
}

export async function placedPassages(sql: Sql, documentId: string): Promise<PlacedPassage[]> {
  const rows = await sql.rows<{ position: number; heading: string | null; prose: number }>(
    `SELECT position, heading, CASE WHEN text LIKE '%|%|%' THEN 0 ELSE length(text) END AS prose
     FROM passages WHERE document_id = $1 ORDER BY position`,
    [documentId],
  );
  return rows.map(({ heading, ...row }) => ({ ...row, headings: heading?.split(" › ") ?? [] }));
}

/** The length of each passage, in order. */
export async function passageLengths(sql: Sql, documentId: string): Promise<number[]> {
  const rows = await sql.rows<{ length: number }>(
    `SELECT length(text) + coalesce(length(heading), 0) AS length FROM passages
     WHERE document_id = $1 ORDER BY position`,
    [documentId],
  );
  return rows.map(({ length }) => length);
}

export async function positionOf(sql: Sql, { documentId, page, passage }: Candidate): Promise<number | null> {
  const [row] = await sql.rows<{ position: number }>(
    `SELECT position FROM passages WHERE document_id = $1 AND text = $2
     ORDER BY page IS DISTINCT FROM $3, position LIMIT 1`,
    [documentId, passage, page],
  );
  return row?.position ?? null;
}

/** The passages from `first` to `last`, counted as pages or as positions. */
export async function readRange(
  sql: Sql,
  { documentId, first, last }: { documentId: string; first: number; last: number },
  unit: "pages" | "positions",
): Promise<Candidate[]> {
  const keys = await sql.rows<{ documentId: string; position: number }>(
    `SELECT document_id AS "documentId", position FROM passages
     WHERE document_id = $1 AND ${unit === "pages" ? PAGE : "position"} BETWEEN $2 AND $3 ORDER BY position`,
    [documentId, first, last],
  );
  return (await readPassages(sql, keys)).map(({ candidate }) => candidate);
}

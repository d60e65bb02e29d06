import type { Place } from "../contract/place.js";
import type { Candidate } from "../contract/research.js";
import type { Corpus } from "../retrieval/bm25.js";
import { bestPassages, frequenciesOf, type PassageKey, type PostingList } from "../retrieval/postings.js";
import type { Query } from "../retrieval/query.js";
import type { Sql } from "./database.js";
import { CITED_TITLE } from "./documents.js";

export interface IndexedDocument {
  id: string;
  title: string;
  languages: string[];
  passages: number;
  terms: number;
}

export interface StoredPassage extends PassageKey {
  language: string;
  candidate: Candidate;
}

export interface KeywordSearch {
  conversationId: string;
  documents: readonly IndexedDocument[];
  query: Query;
  /** By document, what its scores are multiplied by. */
  factors: ReadonlyMap<string, number>;
  limit: number;
}

interface PassageRow extends PassageKey {
  language: string;
  title: string;
  page: number | null;
  heading: string | null;
  place: Place | null;
  address: Pick<Candidate, "url" | "publishedAt" | "fetchedAt">;
  text: string;
}

const ADDRESS = `json_strip_nulls(json_build_object(
  'url', d.url, 'publishedAt', d.published_on, 'fetchedAt', (d.fetched_at AT TIME ZONE 'UTC')::date))`;

/** The documents that can be searched, newest first. */
export function listIndexedDocuments(sql: Sql, conversationId: string): Promise<IndexedDocument[]> {
  return sql.rows(
    `SELECT d.id, i.title, i.languages, i.passages, i.terms
     FROM indexed_documents i JOIN documents d ON d.id = i.document_id
     WHERE i.conversation_id = $1 ORDER BY d.created_at DESC, d.id`,
    [conversationId],
  );
}

/** The best passages by BM25, with the figures that let other passages be scored on the same scale. */
export async function searchKeywords(
  sql: Sql,
  { conversationId, documents, query, factors, limit }: KeywordSearch,
): Promise<{ keys: PassageKey[]; corpus: Corpus }> {
  const lists = await sql.rows<PostingList>(
    `SELECT document_id AS "documentId", term, entries FROM postings
     WHERE conversation_id = $1 AND term = ANY($2)`,
    [conversationId, [...query.keys()]],
  );
  const corpus = {
    passages: documents.reduce((sum, { passages }) => sum + passages, 0),
    terms: documents.reduce((sum, { terms }) => sum + terms, 0),
    frequencies: frequenciesOf(lists),
  };
  return { keys: bestPassages(lists, query, corpus, limit, factors), corpus };
}

/** The passages on one page or slide of each of the documents. */
export function passagesAt(
  sql: Sql,
  documentIds: readonly string[],
  { page, slide }: Place,
): Promise<PassageKey[]> {
  return sql.rows(
    `SELECT document_id AS "documentId", position FROM passages
     WHERE document_id = ANY($1) AND (page = $2 OR (place->>'slide')::integer = $3)
     ORDER BY array_position($1, document_id), position`,
    [documentIds, page ?? null, slide ?? null],
  );
}

/** In the order of `keys`, each once. A passage of a document that was deleted meanwhile is left out. */
export async function readPassages(sql: Sql, keys: readonly PassageKey[]): Promise<StoredPassage[]> {
  const rows = await sql.rows<PassageRow>(
    `SELECT document_id AS "documentId", position, language, ${CITED_TITLE} AS title, page, heading, passages.place,
       passages.text, ${ADDRESS} AS address
     FROM (
       SELECT document_id, position, min(place) AS place
       FROM unnest($1::uuid[], $2::integer[]) WITH ORDINALITY AS given (document_id, position, place)
       GROUP BY document_id, position
     ) wanted
     JOIN passages USING (document_id, position) JOIN documents d ON d.id = document_id
     ORDER BY wanted.place`,
    [keys.map(({ documentId }) => documentId), keys.map(({ position }) => position)],
  );
  return rows.map(toStoredPassage);
}

function toStoredPassage({
  documentId,
  position,
  language,
  title,
  page,
  heading,
  place,
  address,
  text,
}: PassageRow): StoredPassage {
  const fullPlace = { ...place, ...(page !== null && { page }), ...(heading !== null && { heading }) };
  return {
    documentId,
    position,
    language,
    candidate: { kind: "document", title, ...address, documentId, ...fullPlace, passage: text },
  };
}

import type { PassageDraft } from "../documents/passages.js";
import { type Posting, packPostings } from "../retrieval/postings.js";
import { storableText } from "../text/characters.js";
import { json, type Sql } from "./database.js";
import { copyVectors } from "./vectors.js";

export interface DocumentToIndex {
  conversationId: string;
  documentId: string;
  title: string;
  passages: readonly PassageDraft[];
}

export interface DocumentCopy {
  fromDocumentId: string;
  toDocumentId: string;
  toConversationId: string;
}

export interface Index {
  /** Of each passage. */
  languages: string[];
  terms: number;
  postings: Map<string, Posting[]>;
}

const PASSAGES_A_STATEMENT = 500;
const TERMS_A_STATEMENT = 5_000;

/** Makes a document searchable, in place of any earlier index of it. Call it inside a transaction. */
export async function saveIndex(sql: Sql, document: DocumentToIndex, index: Index): Promise<void> {
  const { conversationId, documentId, title, passages } = document;
  const { languages, terms, postings } = index;
  await sql.rows("DELETE FROM indexed_documents WHERE document_id = $1", [documentId]);
  await sql.rows(
    `INSERT INTO indexed_documents (document_id, conversation_id, title, languages, passages, terms)
     VALUES ($1, $2, $3, $4, $5, $6)`,
    [documentId, conversationId, storableText(title), [...new Set(languages)], passages.length, terms],
  );
  const rows = passages.map(({ text, page, heading, ...place }, position) => ({
    position,
    language: languages[position],
    page,
    heading,
    place,
    text,
  }));
  for (const batch of batches(rows, PASSAGES_A_STATEMENT)) {
    await sql.rows(
      `INSERT INTO passages (document_id, position, language, page, heading, place, text)
       SELECT $1, position, language, page, heading, place, text
       FROM json_to_recordset($2)
         AS given (position integer, language text, page integer, heading text, place jsonb, text text)`,
      [documentId, json(batch)],
    );
  }
  for (const batch of batches([...postings], TERMS_A_STATEMENT)) {
    await sql.rows(
      `INSERT INTO postings (conversation_id, document_id, term, entries)
       SELECT $1, $2, term, entries FROM unnest($3::text[], $4::bytea[]) AS given (term, entries)`,
      [conversationId, documentId, batch.map(([term]) => term), batch.map(([, list]) => packPostings(list))],
    );
  }
}

/** Gives a copied document the passages, postings and vectors of its original. */
export async function copyPassages(sql: Sql, copy: DocumentCopy): Promise<void> {
  const { fromDocumentId, toDocumentId, toConversationId } = copy;
  await sql.rows(
    `WITH document AS (
       INSERT INTO indexed_documents (document_id, conversation_id, title, languages, passages, terms)
       SELECT $2, $3, title, languages, passages, terms FROM indexed_documents WHERE document_id = $1
     ), texts AS (
       INSERT INTO passages (document_id, position, language, page, heading, place, text)
       SELECT $2, position, language, page, heading, place, text FROM passages WHERE document_id = $1
     )
     INSERT INTO postings (conversation_id, document_id, term, entries)
     SELECT $3, $2, term, entries FROM postings WHERE document_id = $1`,
    [fromDocumentId, toDocumentId, toConversationId],
  );
  await copyVectors(sql, fromDocumentId, toDocumentId);
}

function* batches<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

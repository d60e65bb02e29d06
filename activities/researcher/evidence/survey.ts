import type { Candidate } from "../../../lib/contract/research.js";
import { findDisagreements } from "../../../lib/retrieval/disagreements.js";
import type { Intent } from "../../../lib/retrieval/intent.js";
import type { PassageKey } from "../../../lib/retrieval/postings.js";
import { statementOf } from "../../../lib/retrieval/statements.js";
import type { Sql } from "../../../lib/store/database.js";
import { type IndexedDocument, readPassages, type StoredPassage } from "../../../lib/store/retrieval.js";
import { splitSentences } from "../../../lib/text/sentences.js";
import { termsOf } from "../../../lib/text/terms.js";

const PASSAGES_COMPARED = 400;

/** The documents that a question asks about as wholes. None when it has a topic that can be searched for. */
export function documentsToSurvey(
  { kind, topic, single }: Intent,
  documents: readonly IndexedDocument[],
  language: string,
): readonly IndexedDocument[] {
  if (kind === "fact") return [];
  const wanted = termsOf(topic, language);
  if (wanted.length === 0) return single ? documents.slice(0, 1) : documents;
  const titles = documents.map(({ title }) => termsOf(title, language));
  if (!wanted.every((term) => titles.some((title) => title.includes(term)))) return [];
  const matches = titles.map((title) => wanted.filter((term) => title.includes(term)).length);
  const least = kind === "overview" ? Math.max(...matches) : 1;
  return documents.filter((_, index) => (matches[index] ?? 0) >= least);
}

/** Passages that stand for whole documents: any that conflict, if that is asked, then a spread of each. */
export async function survey(
  sql: Sql,
  { kind, documents, limit }: { kind: Intent["kind"]; documents: readonly IndexedDocument[]; limit: number },
): Promise<Candidate[]> {
  const compared =
    kind === "disagreement" ? await readPassages(sql, spread(documents, PASSAGES_COMPARED)) : [];
  const passages = await readPassages(sql, [...conflicting(compared), ...spread(documents, limit)]);
  return passages.slice(0, limit).map(({ candidate }) => candidate);
}

/** Evenly spaced passages from the first one on, taken from each document in turn. */
export function spread(documents: readonly IndexedDocument[], limit: number): PassageKey[] {
  const keys: (PassageKey & { turn: number })[] = [];
  // Short documents go first, so that the long ones get the places that they leave.
  for (const [index, { id, passages }] of documents.toSorted((a, b) => a.passages - b.passages).entries()) {
    const share = Math.min(passages, Math.ceil((limit - keys.length) / (documents.length - index)));
    for (let turn = 0; turn < share; turn++) {
      keys.push({ documentId: id, position: Math.floor((turn * passages) / share), turn });
    }
  }
  return keys.sort((a, b) => a.turn - b.turn);
}

function conflicting(passages: readonly StoredPassage[]): PassageKey[] {
  const sentences = passages.flatMap((passage) =>
    splitSentences(passage.candidate.passage).map(({ text }) => ({
      passage,
      origin: passage.documentId,
      statement: statementOf(text, passage.language),
    })),
  );
  return findDisagreements(sentences).flatMap((pair) => pair.map(({ passage }) => passage));
}

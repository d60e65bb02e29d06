import type { Candidate } from "../../../lib/contract/research.js";
import { findDisagreements } from "../../../lib/retrieval/disagreements.js";
import { type Intent, isHeadingOn } from "../../../lib/retrieval/intent.js";
import type { PassageKey } from "../../../lib/retrieval/postings.js";
import { leadingPositions, type PlacedPassage } from "../../../lib/retrieval/sections.js";
import { statementOf } from "../../../lib/retrieval/statements.js";
import { placedPassages } from "../../../lib/store/browsing.js";
import type { Sql } from "../../../lib/store/database.js";
import { type IndexedDocument, readPassages, type StoredPassage } from "../../../lib/store/retrieval.js";
import { splitSentences } from "../../../lib/text/sentences.js";
import { termsOf } from "../../../lib/text/terms.js";

/** A document, or a section of it. */
interface Part {
  documentId: string;
  passages: PlacedPassage[];
}

const PASSAGES_COMPARED = 400;
/** A whole document gets this many times the passages of an ordinary question. */
const WHOLE_FACTOR = 2;

/** The documents that a question asks about as wholes. None when it has a topic that can be searched for. */
export function documentsToSurvey(
  { kind, topic, single, place, isSection }: Intent,
  documents: readonly IndexedDocument[],
  language: string,
): readonly IndexedDocument[] {
  if (kind === "fact" || place || isSection) return [];
  const wanted = termsOf(topic, language);
  if (wanted.length === 0) return single ? documents.slice(0, 1) : documents;
  const titles = documents.map(({ title }) => termsOf(title, language));
  if (!wanted.every((term) => titles.some((title) => title.includes(term)))) return [];
  const matches = titles.map((title) => wanted.filter((term) => title.includes(term)).length);
  const least = kind === "overview" ? Math.max(...matches) : 1;
  return documents.filter((_, index) => (matches[index] ?? 0) >= least);
}

/** Passages that stand for the documents or the section that a question is about. None if it needs a search. */
export async function survey(
  sql: Sql,
  intent: Intent,
  { documents, language, limit }: { documents: readonly IndexedDocument[]; language: string; limit: number },
): Promise<Candidate[]> {
  const surveyed = documentsToSurvey(intent, documents, language);
  const read = async (keys: PassageKey[]): Promise<Candidate[]> =>
    (await readPassages(sql, keys)).map(({ candidate }) => candidate);
  if (surveyed.length === 0) {
    const sections =
      intent.kind === "overview" && !intent.place
        ? await sectionsOn(sql, intent.topic, documents, language)
        : [];
    return read(leading(sections, limit));
  }
  if (intent.kind === "overview") return read(leading(await partsOf(sql, surveyed), limit * WHOLE_FACTOR));
  const compared = await readPassages(sql, spread(surveyed, PASSAGES_COMPARED));
  return (await read([...conflicting(compared), ...spread(surveyed, limit)])).slice(0, limit);
}

async function partsOf(sql: Sql, documents: readonly IndexedDocument[]): Promise<Part[]> {
  const parts: Part[] = [];
  for (const { id } of documents) parts.push({ documentId: id, passages: await placedPassages(sql, id) });
  return parts;
}

/** Of each document, the passages under a heading that is the topic. */
async function sectionsOn(
  sql: Sql,
  topic: string,
  documents: readonly IndexedDocument[],
  language: string,
): Promise<Part[]> {
  const sections: Part[] = [];
  for (const { documentId, passages } of await partsOf(sql, documents)) {
    const all = new Set(passages.flatMap(({ headings }) => headings));
    const named = new Set([...all].filter((heading) => isHeadingOn(topic, heading, language)));
    const under = passages.flatMap(({ headings, ...passage }) => {
      const level = headings.findIndex((heading) => named.has(heading));
      return level < 0 ? [] : { ...passage, headings: headings.slice(level + 1) };
    });
    if (under.length > 0) sections.push({ documentId, passages: under });
  }
  return sections;
}

function leading(parts: readonly Part[], limit: number): PassageKey[] {
  const keys: PassageKey[] = [];
  // Short parts go first, so that the long ones get the places that they leave.
  for (const [index, { documentId, passages }] of parts
    .toSorted((a, b) => a.passages.length - b.passages.length)
    .entries()) {
    const share = Math.ceil((limit - keys.length) / (parts.length - index));
    keys.push(...leadingPositions(passages, share).map((position) => ({ documentId, position })));
  }
  return keys;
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

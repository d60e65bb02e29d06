import { isDeepStrictEqual } from "node:util";
import { cellAnswerOf } from "../../../lib/answers/quoting/cells.js";
import type { Candidate, Source } from "../../../lib/contract/research.js";
import type { CrossEncoders } from "../../../lib/providers/cross-encoders/cross-encoders.js";
import type { Embedder } from "../../../lib/providers/embedding/embedder.js";
import type { WebPage } from "../../../lib/providers/search/search.js";
import { type Corpus, EMPTY_CORPUS } from "../../../lib/retrieval/bm25.js";
import { isInField } from "../../../lib/retrieval/index-terms.js";
import { intentOf } from "../../../lib/retrieval/intent.js";
import { askingPartOf, buildQuery } from "../../../lib/retrieval/query.js";
import { type Contender, type Ranked, rankContenders } from "../../../lib/retrieval/rank.js";
import { selectSources } from "../../../lib/retrieval/select.js";
import { steeringOf, withoutNames } from "../../../lib/retrieval/steering.js";
import type { Database } from "../../../lib/store/database.js";
import {
  type IndexedDocument,
  type KeywordSearch,
  listIndexedDocuments,
  passagesAt,
  readPassages,
  type StoredPassage,
  searchKeywords,
} from "../../../lib/store/retrieval.js";
import { detectLanguage } from "../../../lib/text/language.js";
import { searchByMeaning } from "./meaning.js";
import { rerank } from "./rerank.js";
import { survey } from "./survey.js";
import { webContenders } from "./web.js";

export interface EvidenceTools {
  database: Database;
  embedder: Embedder | null;
  crossEncoders: CrossEncoders;
}

export interface EvidenceRequest {
  /** Null leaves the documents out. */
  conversationId: string | null;
  /** As it would stand alone. */
  question: string;
  queries: readonly string[];
  /** The questions before it, latest first. */
  context?: readonly string[];
  language: string;
  /** One list a web search, best first. */
  pages: readonly (readonly WebPage[])[];
  /** Passages from earlier rounds or turns. */
  extra: readonly Candidate[];
  limit: number;
  signal: AbortSignal;
}

export interface Gathered {
  sources: Source[];
  warnings: string[];
}

interface Found {
  contenders: Contender[];
  corpus: Corpus;
  warnings: string[];
}

const KEYWORD_HITS = 40;
const STATEMENT_HITS = 6;

/** The passages that bear on a question, from documents and the web together, best first. */
export async function gatherEvidence(tools: EvidenceTools, request: EvidenceRequest): Promise<Gathered> {
  const { conversationId, question, language, limit } = request;
  const documents = conversationId ? await listIndexedDocuments(tools.database, conversationId) : [];
  const intent = intentOf(question, language);
  const steering = steeringOf(question, documents);
  const named = documents.filter(({ id }) => steering.factors.get(id) === 1).map(({ id }) => id);
  const there = intent.place ? await passagesAt(tools.database, named, intent.place) : [];
  if (there.length > 0) {
    const passages = await readPassages(tools.database, there);
    return { sources: numbered(bestFirst(passages, request).slice(0, limit)), warnings: [] };
  }

  const surveyed = await survey(tools.database, intent, { documents, language, limit });
  if (surveyed.length > 0) return { sources: numbered(surveyed), warnings: [] };

  const fresh = [...webContenders(request.pages, language), ...earlierContenders(request, documents)];
  const languages = [
    ...documents.flatMap((document) => document.languages),
    ...fresh.map((one) => one.language),
  ];
  const query = buildQuery(
    { ...request, question: intent.place ? question : intent.topic, names: steering.names },
    languages,
  );
  const forModels = { ...request, question: withoutNames(askingPartOf(question), steering) };
  const { contenders, corpus, warnings } = await searchDocuments(tools, forModels, documents, {
    query,
    factors: steering.factors,
  });
  const ranked = rankContenders([...contenders, ...fresh], query, corpus, { isFollowUp: !!request.context });
  const reranked = await rerank(tools.crossEncoders, fresh.length > 0 ? request : forModels, ranked);
  return { sources: numbered(selectSources(withCellsFirst(reranked, request), limit)), warnings };
}

/** The table that holds the very cell goes before any prose that only talks about its row. */
function withCellsFirst(
  ranked: readonly Ranked[],
  { question, language }: EvidenceRequest,
): readonly Ranked[] {
  const cells = cellAnswerOf(question, language, numbered(ranked.map(({ candidate }) => candidate)));
  const holders = new Set(cells?.quotes.map(({ source }) => source.n - 1));
  const best = Math.max(...ranked.map(({ score }) => score));
  return ranked.map((one, index) => (holders.has(index) ? { ...one, score: one.score + 2 * best } : one));
}

/** All the passages of a page that was asked for, whether or not they have the question's words. */
function bestFirst(passages: readonly StoredPassage[], request: EvidenceRequest): Candidate[] {
  const query = buildQuery(
    request,
    passages.map(({ language }) => language),
  );
  const contenders = passages.map((passage) => ({ ...passage, stored: false, alwaysKept: true }));
  return rankContenders(contenders, query, EMPTY_CORPUS).map(({ candidate }) => candidate);
}

async function searchDocuments(
  tools: EvidenceTools,
  { conversationId, question, context, signal }: EvidenceRequest,
  documents: readonly IndexedDocument[],
  { query, factors }: Pick<KeywordSearch, "query" | "factors">,
): Promise<Found> {
  if (!conversationId || documents.length === 0)
    return { contenders: [], corpus: EMPTY_CORPUS, warnings: [] };
  // A statement is a long passage that names each line once, and would lose to the prose about that line.
  const ofLines = new Map([...query].filter(([term]) => isInField("line", term)));
  const [{ keys, corpus }, lines, meaning] = await Promise.all([
    searchKeywords(tools.database, { conversationId, documents, query, factors, limit: KEYWORD_HITS }),
    searchKeywords(tools.database, {
      conversationId,
      documents,
      query: ofLines,
      factors,
      limit: STATEMENT_HITS,
    }),
    searchByMeaning(tools, { conversationId, question, context, signal }),
  ]);
  const passages = await readPassages(tools.database, [...keys, ...lines.keys, ...meaning.keys]);
  const contenders = passages.map(({ candidate, language, ...key }) => ({
    candidate,
    language,
    stored: true,
    steer: factors.get(key.documentId),
    ...meaning.assess(key),
    ...(lines.keys.some((line) => isDeepStrictEqual(line, key)) && { alwaysKept: true }),
  }));
  return { contenders, corpus, warnings: meaning.warnings };
}

/** A document that has been deleted since is never cited again. */
function earlierContenders(
  { extra, language }: EvidenceRequest,
  documents: readonly IndexedDocument[],
): Contender[] {
  return extra
    .filter(({ kind, documentId }) => kind === "web" || documents.some(({ id }) => id === documentId))
    .map((candidate) => {
      const own = detectLanguage(candidate.passage, language);
      const stored = candidate.kind === "document";
      return { candidate, language: own, stored, alwaysKept: !stored && own !== language };
    });
}

function numbered(candidates: readonly Candidate[]): Source[] {
  return candidates.map((candidate, index) => ({ ...candidate, n: index + 1 }));
}

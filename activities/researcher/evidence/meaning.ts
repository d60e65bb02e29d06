import type { Embedder } from "../../../lib/providers/embedding/embedder.js";
import type { PassageKey } from "../../../lib/retrieval/postings.js";
import type { Contender } from "../../../lib/retrieval/rank.js";
import { type Database, isDatabaseOutage } from "../../../lib/store/database.js";
import {
  hasVectorSupport,
  listEmbeddedDocuments,
  type Neighbour,
  nearestPassages,
} from "../../../lib/store/vectors.js";

export interface MeaningSearch {
  /** Passages to consider, whatever their words. */
  keys: PassageKey[];
  assess(key: PassageKey): Pick<Contender, "nearness" | "alwaysKept">;
  warnings: string[];
}

const NEIGHBOURS = 30;
const ALWAYS_KEPT = 5;
/** For the earlier questions, where the question itself has 1. */
const CONTEXT_WEIGHT = 0.4;
/** Under this cosine, texts are unrelated in every common embedding model. */
const RELATED = 0.25;
/** Keywords can serve, so an answer does not wait long for an embedder. */
const TIME_LIMIT_MS = 5_000;

const NOTHING: MeaningSearch = { keys: [], assess: () => ({}), warnings: [] };

/** Calls the embedder only if the conversation has vectors of its making. */
export async function searchByMeaning(
  { database, embedder }: { database: Database; embedder: Embedder | null },
  {
    conversationId,
    question,
    context = [],
    signal,
  }: { conversationId: string; question: string; context?: readonly string[]; signal: AbortSignal },
): Promise<MeaningSearch> {
  if (!embedder || !(await hasVectorSupport(database))) return NOTHING;
  const embedderId = embedder.id;
  const documentIds = await listEmbeddedDocuments(database, { conversationId, embedderId });
  if (documentIds.length === 0) return NOTHING;
  try {
    const inTime = AbortSignal.any([signal, AbortSignal.timeout(TIME_LIMIT_MS)]);
    const texts = context.length > 0 ? [question, context.join(" ")] : [question];
    const [own, earlier] = await embedder.embed(texts, "query", inTime);
    if (!own) throw new Error("The embedder returned no vector.");
    const vector = earlier ? leaning(own, earlier) : own;
    const neighbours = await nearestPassages(database, {
      documentIds,
      embedderId,
      vector,
      limit: NEIGHBOURS,
    });
    return fromNeighbours(neighbours, new Set(documentIds));
  } catch (error) {
    signal.throwIfAborted();
    if (!(error instanceof Error) || isDatabaseOutage(error)) throw error;
    const warning = `Search by meaning failed, so the documents were searched by keywords alone. ${error.message}`;
    return { ...NOTHING, warnings: [warning] };
  }
}

function leaning(own: Float32Array, towards: Float32Array): Float32Array {
  const sum = own.map((value, index) => value + CONTEXT_WEIGHT * (towards[index] ?? 0));
  const length = Math.hypot(...sum);
  return sum.map((value) => value / length);
}

/** Models differ in the range of their cosines, so nearness runs from the farthest neighbour to the nearest. */
function fromNeighbours(neighbours: readonly Neighbour[], embedded: ReadonlySet<string>): MeaningSearch {
  const nearest = neighbours[0]?.similarity ?? 0;
  const farthest = neighbours[NEIGHBOURS - 1]?.similarity ?? 0;
  const keys = neighbours.slice(0, ALWAYS_KEPT).filter(({ similarity }) => similarity >= RELATED);
  const assess: MeaningSearch["assess"] = ({ documentId, position }) => {
    if (!embedded.has(documentId)) return {};
    const found = neighbours.find((other) => other.documentId === documentId && other.position === position);
    if (!found || found.similarity <= farthest)
      return { nearness: 0, alwaysKept: keys.some((key) => key === found) };
    return {
      nearness: (found.similarity - farthest) / (nearest - farthest),
      alwaysKept: keys.includes(found),
    };
  };
  return { keys, assess, warnings: [] };
}

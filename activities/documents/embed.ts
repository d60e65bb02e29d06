import type { Embedder } from "../../lib/providers/embedding/embedder.js";
import { gistOf } from "../../lib/retrieval/index-terms.js";
import type { Database } from "../../lib/store/database.js";
import { hasVectorSupport, listUnembedded, saveVectors } from "../../lib/store/vectors.js";

/** Small, so that a question never waits long behind a batch on a local model. */
const BATCH_SIZE = 16;

/**
 * Embeds some passages that lack a vector from this embedder, of one document or of all, and returns how
 * many: 0 when none is left, or when there is no embedder or no pgvector. Safe to repeat and to run twice at once.
 */
export async function embedNextBatch(
  { database, embedder }: { database: Database; embedder: Embedder | null },
  { documentId }: { documentId?: string },
  signal: AbortSignal,
): Promise<number> {
  if (!embedder || !(await hasVectorSupport(database))) return 0;
  const passages = await listUnembedded(database, { embedderId: embedder.id, documentId, limit: BATCH_SIZE });
  if (passages.length === 0) return 0;
  const texts = passages.map(({ heading, text }) => (heading ? `${heading}\n${gistOf(text)}` : gistOf(text)));
  await saveVectors(database, embedder.id, passages, await embedder.embed(texts, "passage", signal));
  return passages.length;
}

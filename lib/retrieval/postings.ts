import { type Corpus, rarity, saturation } from "./bm25.js";
import type { Query } from "./query.js";

/** One passage that holds a term. */
export interface Posting {
  position: number;
  count: number;
  /** Of the passage, in terms. */
  length: number;
}

export interface PostingList {
  documentId: string;
  term: string;
  entries: Uint8Array;
}

export interface PassageKey {
  documentId: string;
  position: number;
}

const POSTING_BYTES = 8;
const MAX_UINT16 = 0xffff;

/** Four bytes for the position, then two for the count and two for the length. */
export function packPostings(postings: readonly Posting[]): Uint8Array {
  const view = new DataView(new ArrayBuffer(postings.length * POSTING_BYTES));
  postings.forEach(({ position, count, length }, index) => {
    view.setUint32(index * POSTING_BYTES, position);
    view.setUint16(index * POSTING_BYTES + 4, Math.min(count, MAX_UINT16));
    view.setUint16(index * POSTING_BYTES + 6, Math.min(length, MAX_UINT16));
  });
  return new Uint8Array(view.buffer);
}

export function frequenciesOf(lists: readonly PostingList[]): Map<string, number> {
  const frequencies = new Map<string, number>();
  for (const { term, entries } of lists) {
    frequencies.set(term, (frequencies.get(term) ?? 0) + entries.byteLength / POSTING_BYTES);
  }
  return frequencies;
}

/** The passages with the highest BM25 scores, best first. */
export function bestPassages(
  lists: readonly PostingList[],
  query: Query,
  corpus: Corpus,
  limit: number,
  factors: ReadonlyMap<string, number> = new Map(),
): PassageKey[] {
  const scores = new Map<string, Map<number, number>>();
  for (const { documentId, term, entries } of lists) {
    const weight =
      (factors.get(documentId) ?? 1) *
      (query.get(term) ?? 0) *
      rarity(corpus.frequencies.get(term) ?? 0, corpus.passages);
    const byPosition = scores.get(documentId) ?? new Map<number, number>();
    scores.set(documentId, byPosition);
    const view = new DataView(entries.buffer, entries.byteOffset, entries.byteLength);
    for (let at = 0; at < view.byteLength; at += POSTING_BYTES) {
      const position = view.getUint32(at);
      const score = weight * saturation(view.getUint16(at + 4), view.getUint16(at + 6), corpus);
      byPosition.set(position, (byPosition.get(position) ?? 0) + score);
    }
  }
  return highest(scores, limit);
}

/** Keeps a short sorted list, since a common word can match every passage. */
function highest(scores: ReadonlyMap<string, ReadonlyMap<number, number>>, limit: number): PassageKey[] {
  const best: (PassageKey & { score: number })[] = [];
  for (const [documentId, byPosition] of scores) {
    for (const [position, score] of byPosition) {
      if (score <= (best[limit - 1]?.score ?? 0)) continue;
      best.splice(best.findLastIndex((other) => other.score >= score) + 1, 0, {
        documentId,
        position,
        score,
      });
      best.length = Math.min(best.length, limit);
    }
  }
  return best.map(({ documentId, position }) => ({ documentId, position }));
}

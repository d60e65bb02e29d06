const K1 = 1.2;
const B = 0.75;

/** What BM25 needs to know about a set of passages. */
export interface Corpus {
  passages: number;
  /** The sum of the passages' lengths, in terms. */
  terms: number;
  /** For each term of the query, how many passages hold it. */
  frequencies: ReadonlyMap<string, number>;
}

export const EMPTY_CORPUS: Corpus = { passages: 0, terms: 0, frequencies: new Map() };

/** The inverse document frequency: high for a term that few passages hold, and never negative. */
export function rarity(holders: number, passages: number): number {
  return Math.log(1 + (Math.max(passages - holders, 0) + 0.5) / (holders + 0.5));
}

/** What `count` occurrences are worth in a passage of this length: 1 for one in an average passage. */
export function saturation(count: number, length: number, { terms, passages }: Corpus): number {
  const relativeLength = terms > 0 ? (length * passages) / terms : 1;
  return (count * (K1 + 1)) / (count + K1 * (1 - B + B * relativeLength));
}

export function countTerms(terms: Iterable<string>): Map<string, number> {
  const counts = new Map<string, number>();
  for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  return counts;
}

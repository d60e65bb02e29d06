/** A set from words that are separated by white space. */
export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** The share of `terms` that `other` holds too; 0 if there are none. */
export function shareIn(terms: readonly string[], other: readonly string[] | ReadonlySet<string>): number {
  const held = other instanceof Set ? other : new Set(other);
  return terms.length === 0 ? 0 : terms.filter((term) => held.has(term)).length / terms.length;
}

/** The first of the items that score highest. */
export function bestOf<Item>(items: readonly Item[], score: (item: Item) => number): Item | undefined {
  const scores = items.map(score);
  return items[scores.indexOf(scores.reduce((a, b) => Math.max(a, b), -Infinity))];
}

import { conflict, likeness, type Statement } from "./statements.js";

export interface SourcedStatement {
  /** The page or document that says it. */
  origin: string;
  statement: Statement;
}

/** A term that more sentences hold than this does not tell which of them share a subject. */
const COMMON_TERM = 50;

/** Pairs of sentences from different origins that conflict, the most alike first, each sentence once. */
export function findDisagreements<Item extends SourcedStatement>(items: readonly Item[]): [Item, Item][] {
  const holders = new Map<string, Item[]>();
  const found: { pair: [Item, Item]; likeness: number }[] = [];
  for (const item of items) {
    for (const other of earlierOnSameSubject(item, holders)) {
      if (other.origin === item.origin || !conflict(other.statement, item.statement)) continue;
      found.push({
        pair: [other, item],
        likeness: likeness(other.statement.subject, item.statement.subject),
      });
    }
  }
  const pairs: [Item, Item][] = [];
  const paired = new Set<Item>();
  for (const { pair } of found.sort((a, b) => b.likeness - a.likeness)) {
    if (pair.some((item) => paired.has(item))) continue;
    pairs.push(pair);
    for (const item of pair) paired.add(item);
  }
  return pairs;
}

/** Also files the item under its terms, for those that come later. */
function earlierOnSameSubject<Item extends SourcedStatement>(
  item: Item,
  holders: Map<string, Item[]>,
): Item[] {
  const once = new Set<Item>();
  const twice = new Set<Item>();
  for (const term of item.statement.subject) {
    const others = holders.get(term) ?? [];
    if (others.length > COMMON_TERM) continue;
    for (const other of others) (once.has(other) ? twice : once).add(other);
    holders.set(term, [...others, item]);
  }
  return [...(item.statement.subject.size > 1 ? twice : once)];
}

import { conflict, overlap, type Statement } from "./statements.js";

export interface Said {
  /** The page or document that says it. */
  origin: string;
  statement: Statement;
}

/** A term that more sentences hold than this does not tell which of them share a subject. */
const COMMON_TERM = 50;

/** Pairs of sentences from different origins that conflict, the most alike first, each sentence once. */
export function findDisagreements<Item extends Said>(items: readonly Item[]): [Item, Item][] {
  const holders = new Map<string, Item[]>();
  const found: { pair: [Item, Item]; likeness: number }[] = [];
  for (const item of items) {
    for (const other of earlierOnSameSubject(item, holders)) {
      if (other.origin === item.origin || !conflict(other.statement, item.statement)) continue;
      found.push({ pair: [other, item], likeness: likeness(other.statement, item.statement) });
    }
  }
  const used = new Set<Item>();
  return found
    .sort((a, b) => b.likeness - a.likeness)
    .map(({ pair }) => pair)
    .filter((pair) => pair.every((item) => !used.has(item)) && pair.every((item) => used.add(item)));
}

/** Also files the item under its terms, for those that come later. */
function earlierOnSameSubject<Item extends Said>(item: Item, holders: Map<string, Item[]>): Item[] {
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

function likeness(a: Statement, b: Statement): number {
  const sizes = [a.subject.size, b.subject.size];
  return (overlap(a.subject, b.subject) * Math.min(...sizes)) / Math.max(...sizes);
}

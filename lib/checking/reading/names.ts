import type { Statement, Word } from "./statement.js";

/** Consecutive words such as "Sydney Harbour Bridge". */
export type Name = Word[];

/** "Australia" and "Australian" share at least this many letters. */
const SHARED_ROOT = 4;
const ADJECTIVE_ENDING = /^[aey]?(?:n|an|ian|ese|ish|i|ic)?s?$/;

export function namesIn({ words }: Statement): Name[] {
  const names: Name[] = [];
  for (const [index, word] of words.entries()) {
    if (!word.isName) continue;
    if (words[index - 1]?.isName && /^(?:\.? |-)$/.test(word.gap)) names.at(-1)?.push(word);
    else names.push([word]);
  }
  return names;
}

/** What a statement is made of. A name counts once, however long: to name a subject says nothing of it. */
export function ideasIn(statement: Statement): Word[][] {
  const others = statement.words.filter(({ term, isName }) => term && !isName);
  return [...namesIn(statement), ...others.map((word) => [word])];
}

/** Whether a statement opens with this name, as in "In 1932, Acme opened". */
export function isSubject(name: Name, statement: Statement): boolean {
  const opening = statement.words.find(({ term, figure }) => term && !figure);
  return opening === name[0] && !/^(?:in|on|at|for|with|from|by)$/.test(leadOf(name, statement));
}

/** The words that a statement sets itself apart from: "Java" in "Unlike Java, Go compiles fast". */
export function contrastedIn({ words }: Statement): Word[] {
  const clause = words.find(({ folded }) => folded === "unlike")?.clause;
  return words.filter((word) => word.clause === clause);
}

/** The function word before a name, articles aside: "by" in "by the Beatles". */
export function leadOf(name: Name, { words }: Statement): string {
  const start = name[0]?.start ?? 0;
  const lead = words.findLast(({ end, folded }) => end <= start && !/^(?:the|an?)$/.test(folded));
  return lead?.term === "" ? lead.folded : "";
}

/** Whether two runs of words have a name's word in common, if only as "Australia" and "Australian". */
export function overlaps(a: readonly Word[], b: readonly Word[]): boolean {
  return a.some((word) =>
    b.some((other) => word.term === other.term || sharesRoot(word.folded, other.folded)),
  );
}

/** Whether one of `others` is "US" to this name's "United States", or the other way round. */
export function isAbbreviated(name: Name, others: readonly Name[]): boolean {
  return others.some((other) => abbreviates(name, other) || abbreviates(other, name));
}

function abbreviates(short: Name, long: Name): boolean {
  if (long.length < 2) return false;
  const initials = long.map(({ folded }) => folded[0]).join("");
  return short.some(
    ({ text, folded }) =>
      /^[\p{Lu}.]{2,}$/u.test(text) && (initials.includes(folded) || folded.startsWith(initials)),
  );
}

function sharesRoot(a: string, b: string): boolean {
  if (a[0] !== b[0]) return false;
  const [shorter, longer] = a.length < b.length ? [a, b] : [b, a];
  const root = shorter.replace(/[aeiouy]$/, "");
  return (
    root.length >= SHARED_ROOT && longer.startsWith(root) && ADJECTIVE_ENDING.test(longer.slice(root.length))
  );
}

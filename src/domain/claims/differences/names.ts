import { wordSet } from "../sets.js";
import { neighbours, type Statement, termsIn, type Word } from "../statement.js";
import { type Comparison, contradiction, type Difference, lack, restates, textOf } from "./difference.js";

type Name = Word[];

/** Words that hold both ways between two names. */
const MUTUAL = wordSet("married marries met meets joined borders bordered with near beside or is was");
/** "Australia" and "Australian" share at least this many letters. */
const SHARED_ROOT = 4;

/** Each name of the claim must be in the evidence, and the quote must not have another in its place. */
export function nameDifferences(comparison: Comparison): Difference[] {
  const { claim, quoted, context, mentions } = comparison;
  const stated = namesIn(quoted);
  const nearby = [quoted, ...context];
  const nearbyNames = nearby.flatMap(namesIn);
  const isKnown = (word: Word): boolean => mentions(word) || nearby.some((other) => isIn(word, other));
  return namesIn(claim).flatMap((name) => {
    const strange = name.filter((word) => !isIn(word, quoted) && !abbreviates(name, word, nearbyNames));
    if (strange.length === 0) return [];
    const claimed = textOf(name, claim);
    const rival = stated.find((other) => replaces(name, other, comparison));
    if (rival && isSubject(name, claim))
      return lack("subject", `The source says this of ${textOf(rival, quoted)}, not of ${claimed}.`);
    if (rival && restates(claim.words, comparison))
      return contradiction("name", `The source says ${textOf(rival, quoted)}, not ${claimed}.`);
    if (rival ? strange.every(isKnown) : strange.length < name.length || name.some(isKnown)) return [];
    // A passage from the middle of a page may say only "it" or "the company".
    if (
      isSubject(name, claim) &&
      !nearby.some((other) => namesIn(other).some((own) => isSubject(own, other)))
    )
      return [];
    return lack("name", `The source does not name ${claimed}.`);
  });
}

/** Names that a translation cannot have changed: "LangGraph", or "Bradfield" amid Vietnamese or Chinese. */
export function untranslatedNameDifferences({ claim, mentions }: Comparison): Difference[] {
  const plain = claim.words.filter(({ isName, figure }) => !isName && !figure);
  const standsOut = plain.filter(({ text }) => /[^ -~]/.test(text)).length > plain.length / 2;
  const isKept = ({ text }: Word): boolean =>
    /[a-z][A-Z]/.test(text) || (standsOut && /^[A-Z][a-z]{4,}$/.test(text));
  return namesIn(claim)
    .filter((name) => name.every(isKept) && !name.some(mentions))
    .map((name) => lack("name", `The source does not name ${textOf(name, claim)}.`));
}

/** "Acme bought Initech" against "Initech bought Acme". */
export function roleDifferences({ claim, quoted }: Comparison): Difference[] {
  const stated = linksIn(quoted);
  return linksIn(claim).flatMap(({ from, by, to }) => {
    const isReversed = stated.some(
      (other) =>
        other.by === by &&
        overlaps(from, other.to) &&
        overlaps(to, other.from) &&
        !overlaps(from, other.from),
    );
    const note = `The source has ${textOf(from, claim)} and ${textOf(to, claim)} the other way round.`;
    return isReversed ? contradiction("roles", note) : [];
  });
}

/** What a statement is made of. A name counts once, however long: to name a subject is not to say the same of it. */
export function ideasIn(statement: Statement): Word[][] {
  return [
    ...namesIn(statement),
    ...statement.words.filter(({ term, isName }) => term && !isName).map((word) => [word]),
  ];
}

function namesIn({ words }: Statement): Name[] {
  const names: Name[] = [];
  for (const [index, word] of words.entries()) {
    if (!word.isName) continue;
    if (words[index - 1]?.isName && /^(?:\.? |-)$/.test(word.gap)) names.at(-1)?.push(word);
    else names.push([word]);
  }
  return names;
}

/** Whether a statement opens with this name, as in "In 1932, Acme opened". */
function isSubject(name: Name, statement: Statement): boolean {
  const opening = statement.words.find(({ term, figure }) => term && !figure);
  return opening === name[0] && !/^(?:in|on|at|for|with|from|by)$/.test(leadOf(name, statement));
}

/** Whether the source has `other` in the very place where the claim has `name`. */
function replaces(name: Name, other: Name, { claim, quoted }: Comparison): boolean {
  if (other.every((word) => isIn(word, claim) || abbreviates(other, word, namesIn(claim)))) return false;
  if (overlaps(name, other)) return name.length === other.length;
  const [own, theirs] = [neighbours(name, claim), neighbours(other, quoted)];
  const sides = (["before", "after"] as const).filter((side) => own[side] && theirs[side]);
  const isSameLead = leadOf(name, claim) === leadOf(other, quoted);
  return (
    isSameLead &&
    sides.some(
      (side) =>
        own[side]?.term === theirs[side]?.term && (side === "before" || !own.before || !theirs.before),
    )
  );
}

/** The function word before a name, articles aside: "in Paris" does not replace "by Eiffel". */
function leadOf(name: Name, { words }: Statement): string {
  const lead = words.findLast(
    (word) => word.end <= (name[0]?.start ?? 0) && !/^(?:the|an?)$/.test(word.folded),
  );
  return lead?.term === "" ? lead.folded : "";
}

function linksIn(statement: Statement): { from: Name; by: string; to: Name }[] {
  const names = namesIn(statement);
  return names.flatMap((from, index) => {
    const to = names[index + 1] ?? [];
    const between = statement.words.filter(
      ({ start }) => start >= (from.at(-1)?.end ?? 0) && start < (to[0]?.start ?? 0),
    );
    const isDirected =
      termsIn(between).length > 0 &&
      from[0]?.clause === to[0]?.clause &&
      !MUTUAL.has(between.at(-1)?.folded ?? "");
    return isDirected ? { from, by: between.map(({ folded }) => folded).join(" "), to } : [];
  });
}

function isIn(word: Word, { words }: Statement): boolean {
  return words.some((other) => isSameName(word, other));
}

function overlaps(a: Name, b: Name): boolean {
  return a.some((word) => b.some((other) => isSameName(word, other)));
}

function isSameName(a: Word, b: Word): boolean {
  if (a.term === b.term) return true;
  const [shorter, longer] = a.folded.length < b.folded.length ? [a.folded, b.folded] : [b.folded, a.folded];
  const root = shorter.replace(/[aeiouy]$/, "");
  return (
    root.length >= SHARED_ROOT &&
    longer.startsWith(root) &&
    /^[aey]?(?:n|an|ian|ese|ish|i|ic)?s?$/.test(longer.slice(root.length))
  );
}

/** "US" for "United States", or the other way round. */
function abbreviates(name: Name, word: Word, others: readonly Name[]): boolean {
  const initials = (words: Name): string => words.map(({ folded }) => folded[0]).join("");
  const spells = (short: Word, long: Name): boolean =>
    long.length > 1 &&
    /^[\p{Lu}.]{2,}$/u.test(short.text) &&
    (initials(long).includes(short.folded) || short.folded.startsWith(initials(long)));
  return others.some((other) => spells(word, other) || other.some((short) => spells(short, name)));
}

import { LIMITS } from "../contract/limits.js";
import { estimateTokens } from "../text/tokens.js";
import type { Evidence, Excerpt } from "./evidence.js";
import type { ClaimToCheck } from "./extract.js";

/** What a model is shown of a passage. */
export interface Narrowed {
  n: number;
  title?: string;
  text: string;
}

/** Consecutive sentences, no longer than a stored passage. */
type Window = Excerpt[];

/** Windows that a claim gets beyond those it cites, so that a contradiction elsewhere is seen. */
const BEST_ALIGNED = 2;
/** The sentences shown of a window that is only glanced at. */
const GLANCE = 3;
/** Under this score, words do not show where a claim's evidence is: it may be a translation. */
const WELL_ALIGNED = 0.4;
/** The JSON around a passage, or the mark of a gap. */
const FRAME_TOKENS = 8;
const TITLE_CHARACTERS = 120;

/** The parts of the evidence that these claims need, within `tokens`. The claims take turns to choose. */
export function narrowTo(claims: readonly ClaimToCheck[], evidence: Evidence, tokens: number): Narrowed[] {
  const windowOf = windowsOf(evidence.excerpts);
  const readings = claims.flatMap(readingsOf);
  const wishes = readings.flatMap((claim) =>
    wanted(claim, evidence, windowOf).map((excerpts, rank) => ({ excerpts, rank })),
  );
  const chosen = new Set<Excerpt>();
  let left = tokens;
  for (const { excerpts, rank } of wishes.toSorted((a, b) => a.rank - b.rank)) {
    let share = rank === 0 ? Math.min(left, tokens / readings.length) : left;
    const title = shortTitle(evidence.titles[(excerpts[0]?.source ?? 0) - 1]);
    let frame = FRAME_TOKENS + estimateTokens(title ?? "");
    for (const excerpt of excerpts) {
      // A row never goes without its table's headings.
      const added = [excerpt.head ?? [], excerpt].flat().filter((each) => !chosen.has(each));
      const cost = estimateTokens(JSON.stringify(added.map(({ text }) => text).join("\n"))) + frame;
      if (added.length === 0 || cost > share) continue;
      for (const each of added) chosen.add(each);
      [share, left, frame] = [share - cost, left - cost, 1];
    }
  }
  return joined(evidence, chosen);
}

/** Of every passage, the few sentences and rows that are most like `text`. */
export function gistOf(text: string, evidence: Evidence): Narrowed[] {
  const ranked = evidence.matches({ text, cited: [] }).map(({ excerpt }) => excerpt);
  const best = evidence.passages.flatMap((_, index) =>
    ranked.filter(({ source }) => source === index + 1).slice(0, GLANCE),
  );
  return joined(evidence, new Set(best.flatMap((excerpt) => [excerpt.head ?? [], excerpt].flat())));
}

/** "That is down 5%" cites nothing when it is spoken, and only the sentence before tells where to look. */
function readingsOf(claim: ClaimToCheck): ClaimToCheck[] {
  const { follows, cited } = claim;
  return follows && cited.length === 0 ? [claim, { ...claim, text: follows }] : [claim];
}

/** The windows that a claim wants, best first, each with its best sentences first. */
function wanted(
  claim: ClaimToCheck,
  evidence: Evidence,
  windowOf: ReadonlyMap<Excerpt, Window>,
): Excerpt[][] {
  const matches = evidence.matches(claim);
  const ranked = new Map<Window | undefined, Excerpt[]>();
  for (const { excerpt } of matches) {
    const excerpts = ranked.get(windowOf.get(excerpt)) ?? [];
    excerpts.push(excerpt);
    ranked.set(windowOf.get(excerpt), excerpts);
  }
  const all = [...ranked.values()];
  const cited = all.filter(([excerpt]) => excerpt && claim.cited.includes(excerpt.source));
  const isLost = cited.length === 0 && (matches[0]?.score ?? 0) < WELL_ALIGNED;
  const sharing = new Set(matches.filter(({ score }) => score > 0).map(({ excerpt }) => excerpt));
  const aligned = all.filter(
    (excerpts) => !cited.includes(excerpts) && excerpts.some((excerpt) => sharing.has(excerpt)),
  );
  // Speech cites nothing, but what it says is written and cited too, so its best window stands for a citation.
  const own = cited.length > 0 ? cited : aligned.splice(0, claim.origin === "spoken" ? 1 : BEST_ALIGNED + 1);
  const others = cited.length > 0 || claim.origin === "spoken" ? aligned.slice(0, BEST_ALIGNED) : [];
  // One that speaks of the same matter may take it back a sentence later, so it is shown whole.
  const scores = new Map(matches.map(({ excerpt, score }) => [excerpt, score]));
  const glances = others.map((excerpts) =>
    excerpts.some((excerpt) => (scores.get(excerpt) ?? 0) >= WELL_ALIGNED)
      ? excerpts
      : excerpts.filter((excerpt) => sharing.has(excerpt)).slice(0, GLANCE),
  );
  const windows = isLost ? all : [...own, ...glances];
  // The first window comes again, for what did not fit in the claim's own share.
  return [...windows.slice(0, 2), ...windows.slice(0, 1), ...windows.slice(2)];
}

function windowsOf(excerpts: readonly Excerpt[]): Map<Excerpt, Window> {
  const windowOf = new Map<Excerpt, Window>();
  let window: Window = [];
  for (const excerpt of excerpts) {
    const [first] = window;
    if (first && (first.source !== excerpt.source || excerpt.end - first.start > LIMITS.passageCharacters))
      window = [];
    window.push(excerpt);
    windowOf.set(excerpt, window);
  }
  return windowOf;
}

function joined({ excerpts, passages, titles }: Evidence, chosen: ReadonlySet<Excerpt>): Narrowed[] {
  const texts = new Map<number, string>();
  let end = 0;
  for (const excerpt of excerpts.filter((excerpt) => chosen.has(excerpt))) {
    const sofar = texts.get(excerpt.source);
    const between = passages[excerpt.source - 1]?.slice(end, excerpt.start) ?? "";
    const gap =
      excerpt.head || excerpt.cells.length > 0 ? "\n" : between.trim() ? " … " : between.slice(0, 1);
    texts.set(excerpt.source, sofar === undefined ? excerpt.text : sofar + gap + excerpt.text);
    end = excerpt.end;
  }
  return [...texts].map(([n, text]) => ({ n, title: shortTitle(titles[n - 1]), text }));
}

/** The middle goes: a title begins with its document, and ends with the heading that tells like passages apart. */
function shortTitle(title: string | undefined): string | undefined {
  const characters = [...(title ?? "")];
  const excess = characters.length - TITLE_CHARACTERS;
  return excess > 0 ? characters.toSpliced(TITLE_CHARACTERS / 2, excess, "…").join("") : title;
}

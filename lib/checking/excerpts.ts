import { LIMITS } from "../contract/limits.js";
import { estimateTokens } from "../text/tokens.js";
import type { Evidence, Line } from "./evidence.js";
import type { ClaimToCheck } from "./extract.js";

export interface Excerpt {
  /** The number of the passage that it is from. */
  n: number;
  text: string;
}

/** Consecutive sentences, no longer than a stored passage. */
type Window = Line[];

/** Windows that a claim gets beyond those it cites, so that a contradiction elsewhere is seen. */
const BEST_ALIGNED = 2;
/** Under this score, words do not show where a claim's evidence is: it may be a translation. */
const WELL_ALIGNED = 0.4;
/** The JSON around an excerpt, or the mark of a gap. */
const FRAME_TOKENS = 8;

/** The parts of the evidence that these claims need, within `tokens`. The claims take turns to choose. */
export function excerptsFor(claims: readonly ClaimToCheck[], evidence: Evidence, tokens: number): Excerpt[] {
  const windowOf = windowsOf(evidence.lines);
  const wishes = claims.flatMap((claim) =>
    wanted(claim, evidence, windowOf).map((lines, rank) => ({ lines, rank })),
  );
  const chosen = new Set<Line>();
  let left = tokens;
  for (const { lines, rank } of wishes.toSorted((a, b) => a.rank - b.rank)) {
    let share = rank === 0 ? Math.min(left, tokens / claims.length) : left;
    let frame = FRAME_TOKENS;
    for (const line of lines) {
      const cost = chosen.has(line) ? Infinity : estimateTokens(JSON.stringify(line.text)) + frame;
      if (cost > share) continue;
      chosen.add(line);
      [share, left, frame] = [share - cost, left - cost, 1];
    }
  }
  return joined(evidence, chosen);
}

/** The windows that a claim wants, best first, each with its best sentences first. */
function wanted(claim: ClaimToCheck, evidence: Evidence, windowOf: ReadonlyMap<Line, Window>): Line[][] {
  const matches = evidence.matches(claim);
  const ranked = new Map<Window | undefined, Line[]>();
  for (const { line } of matches) {
    const lines = ranked.get(windowOf.get(line)) ?? [];
    lines.push(line);
    ranked.set(windowOf.get(line), lines);
  }
  const all = [...ranked.values()];
  const cited = all.filter(([line]) => line && claim.cited.includes(line.source));
  const isLost = cited.length === 0 && (matches[0]?.score ?? 0) < WELL_ALIGNED;
  const sharing = new Set(matches.filter(({ score }) => score > 0).map(({ line }) => line));
  const aligned = all.filter((lines) => !cited.includes(lines) && lines.some((line) => sharing.has(line)));
  const windows = isLost ? all : [...cited, ...aligned.slice(0, BEST_ALIGNED + (cited.length === 0 ? 1 : 0))];
  // The first window comes again, for what did not fit in the claim's own share.
  return [...windows.slice(0, 2), ...windows.slice(0, 1), ...windows.slice(2)];
}

function windowsOf(lines: readonly Line[]): Map<Line, Window> {
  const windowOf = new Map<Line, Window>();
  let window: Window = [];
  for (const line of lines) {
    const [first] = window;
    if (first && (first.source !== line.source || line.end - first.start > LIMITS.passageCharacters))
      window = [];
    window.push(line);
    windowOf.set(line, window);
  }
  return windowOf;
}

function joined({ lines, passages }: Evidence, chosen: ReadonlySet<Line>): Excerpt[] {
  const texts = new Map<number, string>();
  let end = 0;
  for (const line of lines.filter((line) => chosen.has(line))) {
    const sofar = texts.get(line.source);
    const between = passages[line.source - 1]?.slice(end, line.start) ?? "";
    const gap = between.trim() ? " … " : between.slice(0, 1);
    texts.set(line.source, sofar === undefined ? line.text : sofar + gap + line.text);
    end = line.end;
  }
  return [...texts].map(([n, text]) => ({ n, text }));
}

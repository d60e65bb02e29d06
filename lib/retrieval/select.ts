import type { Candidate } from "../contract/research.js";
import { splitSentences } from "../text/sentences.js";
import { termsOf } from "../text/terms.js";
import type { Ranked } from "./rank.js";
import { conflict, hasOwn, hasOwnFigure, type Statement, statementOf } from "./statements.js";

/** Each passage taken from a page or document lowers the scores of its others by this factor. */
const REPEAT_DISCOUNT = 0.9;
/** And those on the same printed page by this one too. */
const SAME_PAGE_DISCOUNT = 0.85;
/** The share of a passage's word pairs that make it a copy of another. */
const COPIED = 0.8;

/** Takes the best passages, without copies, and with a lean towards pages not yet heard from. */
export function selectSources(ranked: readonly Ranked[], limit: number): Candidate[] {
  const chosen: Fingerprint[] = [];
  let waiting = [...ranked];
  while (chosen.length < limit) {
    const [next, ...rest] = waiting.sort((a, b) => b.score - a.score);
    if (!next) break;
    waiting = rest;
    const print = fingerprint(next);
    if (chosen.some((earlier) => isCopy(print, earlier))) continue;
    chosen.push(print);
    waiting = rest.map((other) => ({
      ...other,
      score: other.score * discountOf(other.candidate, next.candidate),
    }));
  }
  return chosen.map(({ candidate }) => candidate);
}

function discountOf(other: Candidate, taken: Candidate): number {
  if (originOf(other) !== originOf(taken)) return 1;
  return other.page !== undefined && other.page === taken.page
    ? REPEAT_DISCOUNT * SAME_PAGE_DISCOUNT
    : REPEAT_DISCOUNT;
}

/** The page or document that a passage comes from. */
export function originOf({ documentId, url, title }: Candidate): string {
  return documentId ?? url ?? title;
}

interface Fingerprint extends Ranked {
  pairs: ReadonlySet<string>;
}

function fingerprint(ranked: Ranked): Fingerprint {
  const terms = termsOf(ranked.candidate.passage, ranked.language);
  return { ...ranked, pairs: new Set(terms.map((term, index) => `${terms[index - 1] ?? ""} ${term}`)) };
}

function isCopy(later: Fingerprint, earlier: Fingerprint): boolean {
  if (later.candidate.passage === earlier.candidate.passage) return true;
  const shared = [...later.pairs].filter((pair) => earlier.pairs.has(pair)).length;
  if (shared <= COPIED * later.pairs.size) return false;
  const known = statementsOf(earlier);
  const knownFigures = known.flatMap(({ figures }) => figures);
  return statementsOf(later).every(
    (statement) =>
      !hasOwnFigure(statement.figures, knownFigures) &&
      (known.some((other) => agree(statement, other)) || !known.some((other) => conflict(statement, other))),
  );
}

function agree(a: Statement, b: Statement): boolean {
  return a.negated === b.negated && !hasOwn(a.subject, b.subject) && !hasOwnFigure(a.figures, b.figures);
}

function statementsOf({ candidate, language }: Ranked): Statement[] {
  return splitSentences(candidate.passage).map(({ text }) => statementOf(text, language));
}

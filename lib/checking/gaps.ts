import type { Gap } from "../contract/validation.js";
import { termsOf } from "../text/terms.js";

/** What a review made of the gaps. Old gaps that it does not name are not touched by this question. */
export interface GapReview {
  closed: readonly Gap[];
  stillOpen: readonly Gap[];
  missing: readonly string[];
}

export interface SettledGaps {
  gaps: Gap[];
  closedGaps: Gap[];
}

const MOST_NEW_GAPS = 3;
const LONGEST_GAP = 200;
const SAME_GAP = 0.8;
const TOUCHED = 0.6;

/** A gap that is named again keeps its id, and is not closed in the same breath. */
export function settleGaps(
  known: readonly Gap[],
  review: GapReview,
  { idPrefix, language }: { idPrefix: string; language: string },
): SettledGaps {
  const open = new Map(review.stillOpen.map((gap) => [gap.id, gap]));
  const missing = review.missing.map((text) => text.trim().slice(0, LONGEST_GAP)).filter(Boolean);
  missing.slice(0, MOST_NEW_GAPS).forEach((text, index) => {
    const twin = [...known, ...open.values()].find((gap) => isSameGap(gap.text, text, language));
    const gap = twin ?? { id: `${idPrefix}.${index + 1}`, text };
    open.set(gap.id, gap);
  });
  const closedGaps = known.filter(({ id }) => !open.has(id) && review.closed.some((gap) => gap.id === id));
  return { gaps: [...open.values()], closedGaps };
}

/** Whether a question asks for what a gap lacks, by their words alone. */
export function touches(question: string, gap: Gap, language: string): boolean {
  return shareOf(gap.text, question, language) > TOUCHED;
}

function isSameGap(a: string, b: string, language: string): boolean {
  return a === b || Math.min(shareOf(a, b, language), shareOf(b, a, language)) >= SAME_GAP;
}

/** The share of `text`'s terms that `other` has too. */
function shareOf(text: string, other: string, language: string): number {
  const terms = [...new Set(termsOf(text, language))];
  const others = new Set(termsOf(other, language));
  return terms.length === 0 ? 0 : terms.filter((term) => others.has(term)).length / terms.length;
}

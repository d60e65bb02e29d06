import { diffArrays } from "diff";
import { blocksOf } from "../../lib/checking/blocks.js";
import { withoutCitations } from "../../lib/text/citations.js";
import { splitSentences } from "../../lib/text/sentences.js";

/** Two sentences that share less than this of their text are different statements. */
const SAME_SENTENCE = 0.6;
const WORDS = new Intl.Segmenter(undefined, { granularity: "word" });

export interface Edit {
  text: string;
  change?: "removed" | "added";
}

export interface Correction {
  before: string;
  edits: Edit[];
}

/** The sentences and table rows that a revision kept but altered. Those with another figure come first. */
export function correctionsOf(draft: string, revision: string): Correction[] {
  const [earlier, later] = [sentencesOf(draft), sentencesOf(revision)];
  const fresh = new Set(later.filter((sentence) => !earlier.includes(sentence)));
  const corrections = earlier
    .filter((sentence) => !later.includes(sentence))
    .flatMap((before) => {
      const [best] = [...fresh]
        .map((after) => ({ after, edits: editsOf(before, after) }))
        .map((pair) => ({
          ...pair,
          kept: keptLength(pair.edits) / Math.max(before.length, pair.after.length),
        }))
        .sort((a, b) => b.kept - a.kept);
      if (!best || best.kept < SAME_SENTENCE) return [];
      fresh.delete(best.after);
      return [{ before, edits: best.edits }];
    });
  return corrections.sort((a, b) => Number(dropsFigure(b)) - Number(dropsFigure(a)));
}

function sentencesOf(markdown: string): string[] {
  const sentences = blocksOf(withoutCitations(markdown)).flatMap(({ kind, text }) =>
    kind === "row" ? [text] : splitSentences(text).map((sentence) => sentence.text.trim()),
  );
  return [...new Set(sentences)];
}

function editsOf(before: string, after: string): Edit[] {
  const wordsOf = (text: string): string[] => Array.from(WORDS.segment(text), ({ segment }) => segment);
  return diffArrays(wordsOf(before), wordsOf(after)).map(({ value, added, removed }) => ({
    text: value.join(""),
    ...(added && { change: "added" }),
    ...(removed && { change: "removed" }),
  }));
}

function keptLength(edits: Edit[]): number {
  return edits.reduce((sum, { text, change }) => sum + (change ? 0 : text.length), 0);
}

function dropsFigure({ edits }: Correction): boolean {
  return edits.some(({ text, change }) => change === "removed" && /\d/.test(text));
}

import type { Draft } from "../contract/research.js";
import type { Speaker } from "../contract/turn.js";
import { splitSentences } from "../text/sentences.js";
import { tablesIn } from "../text/table.js";
import { cleanAnswer, cleanProse, withSourcesBrackets } from "./clean.js";

/** A draft with what the validator must know about how it came to be. */
export interface WrittenDraft extends Draft {
  by: "model" | "quotes" | "nothing-found" | "reply";
  /** The language of `spoken`, which for quotes is their source's. */
  language: string;
  invalidCitations: number;
}

/** What one clip says. */
export interface SpokenLine {
  round: number;
  /** Which beginning of the round's draft it belongs to; null if no restart can void it. */
  take: number | null;
  speaker: Speaker;
  /** Its place among what this speaker says in this round, from 0. */
  sentence: number;
  text: string;
  language: string;
  /** It may state a fact that has no verdict yet. */
  needsCheck?: boolean;
  /** What the speaker said just before. */
  before?: string;
}

const MOST_KEY_FACTS = 6;
const MOST_SPOKEN_SENTENCES = 5;
const LONGEST_SPOKEN_SENTENCE = 600;
/** Some 40 seconds of speech. A longer line would keep the listener waiting for its synthesis. */
const LONGEST_LINE = 600;

export function cleanDraft(
  draft: Draft,
  passages: number,
  language: string,
  texts: readonly string[] = [],
): WrittenDraft {
  const answer = cleanAnswer(draft.answer, passages, texts);
  const keyFacts = draft.keyFacts.slice(0, MOST_KEY_FACTS).map((fact) => cleanAnswer(fact, passages, texts));
  return {
    by: "model",
    answer: answer.text,
    keyFacts: keyFacts.map(({ text }) => text).filter(Boolean),
    spoken: spokenSentences(withSourcesBrackets(draft.spoken, texts)).join(" "),
    language,
    invalidCitations: [answer, ...keyFacts].reduce((sum, part) => sum + part.invalidCitations, 0),
  };
}

/** What is said of a model's spoken text: bounded, since speech is paid by the character. */
export function spokenSentences(spoken: string): string[] {
  return sentencesOf(cleanProse(withTablesTold(spoken)))
    .slice(0, MOST_SPOKEN_SENTENCES)
    .map((sentence) => sentence.slice(0, LONGEST_SPOKEN_SENTENCE));
}

/** Each row as a sentence that names its columns. */
function withTablesTold(text: string): string {
  return tablesIn(text).reduceRight((rest, { start, end, columns, rows }) => {
    const told = rows.map(([label, ...cells]) => {
      const values = cells.flatMap((cell, index) => (cell ? `${columns[index + 1] ?? ""}: ${cell}` : []));
      return `${label}, ${values.join("; ")}.`;
    });
    return [rest.slice(0, start), ...told, rest.slice(end)].join(" ");
  }, text);
}

/**
 * The researcher's first sentence goes alone, since a listener waits for it.
 * The rest are joined: vendors count requests, and a voice reads on more naturally.
 */
export function linesOf(spoken: string, voice: Omit<SpokenLine, "sentence" | "text">): SpokenLine[] {
  const lines: SpokenLine[] = [];
  for (const [sentence, text] of sentencesOf(spoken).entries()) {
    const last = lines.at(-1);
    const isSecond = sentence === 1 && voice.speaker === "researcher";
    if (last && !isSecond && last.text.length + text.length < LONGEST_LINE) last.text += ` ${text}`;
    else lines.push({ ...voice, sentence, text, ...(last && { before: last.text }) });
  }
  return lines;
}

export function sentencesOf(text: string): string[] {
  return splitSentences(text)
    .map((sentence) => sentence.text.trim())
    .filter((sentence) => /[\p{L}\p{N}]/u.test(sentence));
}

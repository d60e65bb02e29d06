import type { AnswerSpan } from "../../judging/judges.js";
import type { Runner, TextModelPaths } from "../tasks.js";
import { floats } from "./runtime.js";
import { MAX_TOKENS, TextModel } from "./text-model.js";

const MAX_ANSWER_TOKENS = 30;
/** Windows share this many tokens, so that any answer lies whole in one of them. */
const OVERLAP = 96;
/** A word or a mark, split as BERT splits them. The tokenizer itself does not say where a token came from. */
const WORD = /[\p{L}\p{M}\p{N}]+|\S/gu;
const NO_ANSWER: AnswerSpan = { start: 0, end: 0, score: -100 };

/** A token, and the offsets of the word that it is part of. */
interface Piece {
  token: string;
  start: number;
  end: number;
}

export async function loadAnswerFinding(paths: TextModelPaths): Promise<Runner<"findAnswer">> {
  const model = await TextModel.open(paths);
  return async ({ question, passage }) => {
    const asked = model.tokenizeShort(question);
    const pieces = [...passage.matchAll(WORD)].flatMap(({ 0: word, index: start }) =>
      model.tokenize(word).map((token) => ({ token, start, end: start + word.length })),
    );
    let best = NO_ANSWER;
    for (const window of windows(pieces, MAX_TOKENS - asked.length)) {
      const span = await bestSpan(model, asked, window);
      if (span.score > best.score) best = span;
    }
    return best;
  };
}

function* windows(pieces: Piece[], size: number): Generator<Piece[]> {
  for (let from = 0; from < pieces.length; from += size - OVERLAP) {
    yield pieces.slice(from, from + size);
    if (from + size >= pieces.length) return;
  }
}

async function bestSpan(model: TextModel, question: string[], pieces: Piece[]): Promise<AnswerSpan> {
  const tokens = pieces.map(({ token }) => token);
  const { outputs } = await model.read(question, tokens);
  // The passage comes last, before one closing mark.
  const starts = floats(outputs, "start_logits").subarray(-pieces.length - 1);
  const ends = floats(outputs, "end_logits").subarray(-pieces.length - 1);
  let best = NO_ANSWER;
  for (const [first, { start }] of pieces.entries()) {
    for (const [further, { end }] of pieces.slice(first, first + MAX_ANSWER_TOKENS).entries()) {
      const score = (starts[first] ?? 0) + (ends[first + further] ?? 0);
      if (score > best.score) best = { start, end, score };
    }
  }
  return best;
}

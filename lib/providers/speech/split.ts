import { splitSentences } from "../../text/sentences.js";

/** How much text a vendor takes in one request. */
export interface TextLimit {
  unit: "characters" | "bytes";
  request: number;
  /** For a vendor that also refuses one long sentence. */
  sentence?: number;
}

/** Where a sentence that is too long is best cut: after a clause, else after a word. */
const PAUSES = [/[,;:–—]\s|[，、；：،]/gu, /\s/gu];

/** As few pieces as fit, cut at sentence ends wherever a sentence fits. Only white space is lost. */
export function splitToFit(text: string, limit: TextLimit): string[] {
  const size = (part: string): number => (limit.unit === "bytes" ? Buffer.byteLength(part) : part.length);
  const sentenceLimit = limit.sentence ?? limit.request;
  const pieces: string[] = [];
  let openAt: number | undefined;
  for (const sentence of splitSentences(text)) {
    if (size(sentence.text) > sentenceLimit) {
      pieces.push(...cutSentence(sentence.text, sentenceLimit, size));
      openAt = undefined;
    } else if (openAt !== undefined && size(text.slice(openAt, sentence.end)) <= limit.request) {
      pieces[pieces.length - 1] = text.slice(openAt, sentence.end);
    } else {
      pieces.push(sentence.text);
      openAt = sentence.start;
    }
  }
  return pieces;
}

function* cutSentence(sentence: string, limit: number, size: (text: string) => number): Generator<string> {
  for (let rest = sentence; rest; ) {
    const fitting = longestStart(rest, limit, size);
    const end = fitting === rest ? rest.length : lastPause(fitting);
    yield rest.slice(0, end).trimEnd();
    rest = rest.slice(end).trimStart();
  }
}

function longestStart(text: string, limit: number, size: (text: string) => number): string {
  let start = "";
  let used = 0;
  for (const character of text) {
    used += size(character);
    if (used > limit) break;
    start += character;
  }
  return start;
}

function lastPause(text: string): number {
  for (const pause of PAUSES) {
    const last = [...text.matchAll(pause)].at(-1);
    if (last && last.index > text.length / 3) return last.index + last[0].length;
  }
  return text.length;
}

import { speakable } from "../../lib/providers/speech/speakable.js";

/** The words as they are said, so that "$5" and "five dollars" agree. Case and punctuation do not count. */
export function spokenWords(text: string): string[] {
  return (
    speakable(text, "en")
      .toLowerCase()
      .match(/[\p{L}\p{N}']+/gu) ?? []
  );
}

/** The fewest words to replace, drop or add to turn one list into the other. */
export function wordErrors(expected: readonly string[], heard: readonly string[]): number {
  let costs = Array.from({ length: heard.length + 1 }, (_, count) => count);
  for (const [row, word] of expected.entries()) {
    const next = [row + 1];
    for (const [column, other] of heard.entries()) {
      const replace = (costs[column] ?? 0) + (word === other ? 0 : 1);
      next.push(Math.min(replace, (costs[column + 1] ?? 0) + 1, (next[column] ?? 0) + 1));
    }
    costs = next;
  }
  return costs.at(-1) ?? 0;
}

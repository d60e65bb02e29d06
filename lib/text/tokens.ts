/**
 * A cautious count of model tokens, for any tokenizer: a quarter of one for an ASCII character,
 * half for a letter of another alphabet, and a whole one for scripts such as Chinese.
 */
export function estimateTokens(text: string): number {
  let quarters = 0;
  for (const character of text) quarters += quartersOf(character);
  return Math.ceil(quarters / 4);
}

/** The longest start of `text` that holds at most `tokens`. */
export function truncateToTokens(text: string, tokens: number): string {
  let quarters = 0;
  let length = 0;
  for (const character of text) {
    quarters += quartersOf(character);
    if (quarters > tokens * 4) break;
    length += character.length;
  }
  return text.slice(0, length);
}

function quartersOf(character: string): number {
  const code = character.codePointAt(0) ?? 0;
  if (code < 0x80) return 1;
  return code < 0x800 ? 2 : 4;
}

/** Postgres refuses NUL in text, and half a surrogate pair in JSON. */
export function storableText(text: string): string {
  return text.replaceAll("\0", "").replace(/\p{Surrogate}/gu, "\uFFFD");
}

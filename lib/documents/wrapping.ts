const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\u3000-\u303F\u30FC\uFF00-\uFFEF]/u;
const WORD = /[\p{L}\p{M}]+(?:-[\p{L}\p{M}]+)?/gu;
const LONGEST_WORD = 40;
/** English words that take a hyphen far more often than they begin a longer word. */
const COMPOUND_STARTS = new Set([
  "cross",
  "full",
  "half",
  "high",
  "long",
  "non",
  "self",
  "short",
  "third",
  "well",
]);

/** What a document shows of its own spelling, to tell a broken word from a hyphenated one. */
export interface Vocabulary {
  /** In lower case. */
  words: ReadonlySet<string>;
  /** Browsers and word processors mostly break a word only at a hyphen that it already has. */
  breaksWords: boolean;
}

export function vocabularyOf(lines: readonly string[]): Vocabulary {
  const words = new Set<string>();
  const rejoined: string[] = [];
  let firstHalf: string | undefined;
  for (const line of lines) {
    const whole: string[] = line.toLowerCase().match(WORD) ?? [];
    if (firstHalf) rejoined.push(firstHalf + (whole.shift() ?? ""));
    firstHalf = /\p{L}[-\u2010]$/u.test(line.slice(-3)) ? whole.pop() : undefined;
    for (const word of whole) words.add(word);
  }
  const proven = rejoined.filter((word) => words.has(word)).length;
  const seldomBreaks = lines.length > 50 && rejoined.length < lines.length / 20;
  return { words, breaksWords: !seldomBreaks || proven > rejoined.length / 10 };
}

export function endsSentence(line: string): boolean {
  return /[.!?:。！？؟।]["'”’»)\]」]*[⁰¹²³⁴-⁹]*$/.test(line.slice(-8));
}

export function startsListItem(line: string): boolean {
  return /^(?:[•◦▪■●○‣]|[-*+–]\s|\(?(?:\d{1,3}|[a-z])[.)]\s)/.test(line);
}

/** Whether `next` reads as the rest of a sentence that `line` began. */
export function runsOn(line: string, next: string): boolean {
  return !endsSentence(line) && /^\p{Ll}/u.test(next) && !startsListItem(next);
}

/** Chinese, Japanese and Thai put no spaces between words. */
export function joinsWithoutSpace(before: string, after: string): boolean {
  return UNSPACED.test(before) && UNSPACED.test(after);
}

/** What to write for `line` so that `next` can follow it directly, as before the text was wrapped. */
export function unwrapped(line: string, next: string, vocabulary: Vocabulary): string {
  if (joinsWithoutSpace(line.slice(-1), next.charAt(0))) return line;
  if (line.endsWith("\u00AD")) return line.slice(0, -1);
  if (!/\S[-\u2010–—]$/.test(line.slice(-2))) return `${line} `;
  const start = /([\p{L}\p{M}-]+)[-\u2010]$/u.exec(line.slice(-LONGEST_WORD))?.[1];
  const end = /^\p{Ll}[\p{L}\p{M}-]*/u.exec(next.slice(0, LONGEST_WORD))?.[0];
  return start && end && isOneWord(start.toLowerCase(), end, vocabulary) ? line.slice(0, -1) : line;
}

function isOneWord(start: string, end: string, { words, breaksWords }: Vocabulary): boolean {
  if (words.has(start + end)) return true;
  const isCompound =
    words.has(`${start}-${end}`) ||
    COMPOUND_STARTS.has(start) ||
    (start + end).includes("-") ||
    [start, end].every((half) => half.length > 2 && words.has(half));
  return breaksWords && start.length > 1 && !isCompound;
}

const UNSPACED =
  "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}";
const WORD = new RegExp(`[${UNSPACED}]{1,500}|${wordOf(`(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}])`)}`, "gu");
/** The same rule for Latin text, where it runs several times faster. */
const LATIN_WORD = new RegExp(wordOf("[A-Za-z0-9À-ÖØ-öø-ɏ]"), "g");
const BEYOND_LATIN = /[^\s -©«-±´¶-¸»¿-ɏ‐-‧€]/;
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`, "u");
const NOT_ASCII = /[^ -~]/;
const OPTIONAL_MARKS = /(?<=[\p{sc=Latin}\p{sc=Greek}\p{sc=Arabic}\p{sc=Hebrew}])\p{M}+|(?<=е)\u0308/gu;
const PLAIN_LETTERS: Readonly<Record<string, string>> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ı: "i",
  ς: "σ",
  "’": "'",
};

/** Words as typed. A run of a script that is written without spaces counts as one word. */
export function wordsOf(text: string): string[] {
  return text.match(BEYOND_LATIN.test(text) ? WORD : LATIN_WORD) ?? [];
}

/** Holds together "didn't", "3.50", "31,000" and "C++". */
function wordOf(letter: string): string {
  const joint = "['’](?!\\d)|(?<=\\d)[.,](?=\\d)";
  return `${letter}{1,60}(?:(?:${joint})${letter}{1,60}){0,5}(?:(?<=[A-Za-z])(?:\\+\\+|#)(?!\\w))?`;
}

export function isUnspaced(word: string): boolean {
  return STARTS_UNSPACED.test(word);
}

/** Lower case without accents, ligatures or full-width forms. Marks that spell a word, as in Hindi, stay. */
export function fold(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(OPTIONAL_MARKS, "")
    .replace(/[ßæœøłđıς’]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .normalize("NFC");
}

/** A set from words that are separated by white space. */
export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** The share of `terms` that `other` holds too; 0 if there are none. */
export function shareIn(terms: readonly string[], other: readonly string[] | ReadonlySet<string>): number {
  const held = other instanceof Set ? other : new Set(other);
  return terms.length === 0 ? 0 : terms.filter((term) => held.has(term)).length / terms.length;
}

/** The first of the items that score highest. */
export function bestOf<Item>(items: readonly Item[], score: (item: Item) => number): Item | undefined {
  const scores = items.map(score);
  return items[scores.indexOf(scores.reduce((a, b) => Math.max(a, b), -Infinity))];
}

/** Passages count from 1, so `argv[0]` and the range [0, 1] are text. */
const NUMBER = String.raw`[1-9]\d{0,2}`;
const LONGEST_RANGE = 10;

/** A citation as a finished answer has it, one number to a mark: `[2]`. Captures the number. */
export const CITATION = new RegExp(String.raw`\[(${NUMBER})\]`, "g");

/** A citation as a model or a paper may write it: `[1, 2]`, `[1-3]`, `[^1]`, `【1】`. Captures the list. */
export const LOOSE_CITATION = new RegExp(
  String.raw`[[【]\^?(${NUMBER}(?:\s?[,;–-]\s?${NUMBER}){0,20})[\]】]`,
  "g",
);

const SPACED_CITATION = new RegExp(` ?${CITATION.source}`, "g");

export function withoutCitations(text: string): string {
  return text.replace(SPACED_CITATION, "");
}

export function citationsIn(text: string): number[] {
  return Array.from(text.matchAll(CITATION), ([, n]) => Number(n));
}

/** The marks that cite these passages: `[1][3]`. */
export function citationMarks(numbers: readonly number[]): string {
  return numbers.map((n) => `[${n}]`).join("");
}

/** The numbers that a loose citation's list stands for. */
export function numbersIn(list: string): number[] {
  return list.split(/[,;]/).flatMap((item) => {
    const [from = 0, to = from] = item.split(/[–-]/).map(Number);
    const length = to - from + 1;
    return length > 1 && length <= LONGEST_RANGE ? Array.from({ length }, (_, i) => from + i) : [from];
  });
}

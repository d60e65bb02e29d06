import type { Span } from "./lines.js";
import type { Page } from "./page.js";

/** The share of a page's height, at its top and at its bottom, where running lines stand. */
const MARGIN = { top: 0.13, bottom: 0.18 };
const FEWEST_LINE_NUMBERS = 10;
const PAGE_NUMBER = /^(?:page |[-–] ?)?(?:\d{1,4}|[ivx]{1,5})(?: ?[-–]| ?(?:of|\/) ?\d{1,4})?$/i;

/** Drops the numbers that count the lines of a transcript or a manuscript. */
export function withoutLineNumbers(phrases: readonly Span[]): readonly Span[] {
  const body = phrases.filter(({ text, depth }) => /\p{L}/u.test(text) && depth > 0.08 && depth < 0.92);
  const bodyLeft = body.reduce((left, phrase) => Math.min(left, phrase.left), Number.POSITIVE_INFINITY);
  const numbers = phrases.filter(({ text, right }) => /^\d{1,4}$/.test(text) && right <= bodyLeft);
  const counting = numbers.filter(({ text }, index) => Number(text) === Number(numbers[index - 1]?.text) + 1);
  if (counting.length < Math.max(FEWEST_LINE_NUMBERS - 1, numbers.length * 0.8)) return phrases;
  // A table's row numbers count too, but they stand beside short cells rather than sentences.
  const rows = new Set(body.map(({ baseline }) => Math.round(baseline))).size;
  const prose = body.filter(({ text }) => text.split(" ").length > 3);
  if (prose.length < rows / 2 || phrases.length - numbers.length > rows * 1.6) return phrases;
  const dropped = new Set(numbers);
  return phrases.filter((phrase) => !dropped.has(phrase));
}

/** Drops page numbers, and keeps a running header or footer only where it first appears. */
export function withoutRunningLines(pages: readonly Page[]): Page[] {
  const pagesWith = new Map<string, number[]>();
  for (const page of pages) {
    for (const key of new Set(marginLines(page).flatMap((line) => keysOf(line, page)))) {
      const numbers = pagesWith.get(key) ?? [];
      numbers.push(page.number);
      pagesWith.set(key, numbers);
    }
  }

  function isRunning(line: Span, page: Page): boolean {
    if (PAGE_NUMBER.test(line.text) && !(Number(line.text) > pages.length + 1_000)) return true;
    return keysOf(line, page).some((key) => {
      const numbers = pagesWith.get(key) ?? [];
      const repeats = numbers.length >= Math.max(2, Math.min(3, pages.length));
      return repeats && (numbers[0] !== page.number || page.flaw === "scanned");
    });
  }

  return pages.map((page) => {
    const running = marginLines(page).filter((line) => isRunning(line, page));
    return { ...page, lines: page.lines.filter((line) => !running.includes(line)) };
  });
}

/** The lines at the top and the bottom that white space parts from the body. */
function marginLines({ lines, flaw }: Page): Span[] {
  const downwards = lines.toSorted((a, b) => a.depth - b.depth);
  const apart = (edge: Span[], inMargin: (line: Span) => boolean): Span[] => {
    const last = edge.slice(0, 3).findLastIndex((line, index) => {
      const next = edge[index + 1];
      if (!next) return inMargin(line) && (flaw === "scanned" || PAGE_NUMBER.test(line.text));
      return inMargin(line) && Math.abs(next.baseline - line.baseline) > 1.8 * line.size;
    });
    return edge.slice(0, last + 1);
  };
  return [
    ...apart(downwards, ({ depth }) => depth < MARGIN.top),
    ...apart(downwards.toReversed(), ({ depth }) => depth > 1 - MARGIN.bottom),
  ];
}

/** Lines share a key if they stand at one height and differ at most in a number that follows the page's. */
function keysOf({ text, depth }: Span, page: Page): string[] {
  const paged = [...text.slice(0, 200).matchAll(/\d+/g)].map(
    ({ 0: number, index }) =>
      `${text.slice(0, index)}{${Number(number) - page.number}}${text.slice(index + number.length)}`,
  );
  return [text, ...paged].map((key) => `${Math.round(depth * 100)} ${key}`);
}

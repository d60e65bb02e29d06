import { statesUnit } from "../../text/table.js";
import { bestOf } from "../../text/words.js";
import type { Page, Span } from "./spans.js";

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

/** Drops page numbers. A running header or footer stays once, above the text of its first page. */
export function withoutRunningLines(pages: readonly Page[]): Page[] {
  const running = runningKeys(pages);
  const seen = new Set<string>();
  return pages.map((page, index) => {
    const numbers = marginLines(page).filter(({ text }) => isPageNumber(text, pages.length));
    const last = lowestLine(page);
    if (last && countsOn(page, [pages[index - 1], pages[index + 1]])) numbers.push(last);
    const first: Span[] = [];
    const body: Span[] = [];
    for (const line of page.lines.filter((line) => !numbers.includes(line))) {
      const key = inMargin(line) ? keysOf(line, page).find((key) => running.has(key)) : undefined;
      if (key === undefined) body.push(line);
      else if (!seen.has(key) && page.flaw !== "scanned") {
        seen.add(key);
        first.push(line);
      }
    }
    return { ...page, lines: [...first, ...body] };
  });
}

function lowestLine({ lines }: Page): Span | undefined {
  return bestOf(lines, ({ depth }) => depth);
}

/** On a page that is not full, the number, or the footer that holds it, may stand right under the text. */
function countsOn(page: Page, neighbours: readonly (Page | undefined)[]): boolean {
  const footerOf = (one: Page): string | undefined => {
    const text = lowestLine(one)?.text ?? "";
    const [, before, number] = /^(|.{1,80}(?:\t|\b\p{Lu}+ ))(\d{1,4})$/u.exec(text) ?? [];
    return number && `${before}{${Number(number) - one.number}}`;
  };
  const own = page.lines.length > 1 && footerOf(page);
  return !!own && neighbours.some((other) => other && footerOf(other) === own);
}

function runningKeys(pages: readonly Page[]): Set<string> {
  const counts = new Map<string, number>();
  for (const page of pages) {
    for (const key of new Set(marginLines(page).flatMap((line) => keysOf(line, page)))) {
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  }
  const enough = pages.length > 3 ? 3 : 2;
  return new Set([...counts].filter(([, count]) => count >= enough).map(([key]) => key));
}

/** A year on a title page is no page number. */
function isPageNumber(text: string, pages: number): boolean {
  return PAGE_NUMBER.test(text) && !(Number(text) > pages + 1_000);
}

/** A table and the line that gives its unit belong to their page, however often they are repeated. */
function inMargin({ depth, table, text }: Span): boolean {
  return (depth < MARGIN.top || depth > 1 - MARGIN.bottom) && !table && !statesUnit(text);
}

/** The outermost lines, where white space parts them from the body and their type is no larger. */
function marginLines({ lines, flaw }: Page): Span[] {
  const downwards = lines.toSorted((a, b) => a.depth - b.depth);
  return [downwards, downwards.toReversed()].flatMap((inwards) => {
    const last = inwards.slice(0, 3).findLastIndex((line, index) => {
      const next = inwards[index + 1];
      if (!inwards.slice(0, index + 1).every(inMargin)) return false;
      if (!next) return flaw === "scanned" || PAGE_NUMBER.test(line.text);
      const gap = Math.abs(next.baseline - line.baseline) / line.size;
      if (line.size > next.size * 1.1 && !PAGE_NUMBER.test(line.text)) return false;
      return gap > (line.size < next.size * 0.9 ? 1.3 : 2);
    });
    return inwards.slice(0, last + 1);
  });
}

/** Lines share a key if they stand at one height and differ at most in a number that follows the page's. */
function keysOf({ text, depth }: Span, page: Page): string[] {
  const paged = [...text.slice(0, 200).matchAll(/\d+/g)].map(
    ({ 0: number, index }) =>
      `${text.slice(0, index)}{${Number(number) - page.number}}${text.slice(index + number.length)}`,
  );
  return [text, ...paged].map((key) => `${Math.round(depth * 100)} ${key}`);
}

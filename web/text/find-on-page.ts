import type { Extent } from "../../lib/text/table.js";

const LETTER = /[\p{L}\p{N}]/gu;
/** Shorter runs of a quote's words could be anywhere on a page. */
const SHORTEST_RUN = 12;
const SAME_LINE_POINTS = 3;

/** A stretch of a PDF's text, with the place where it begins. `y` grows up the page. */
export interface Printed {
  text: string;
  x: number;
  y: number;
}

/** Characters of one of the page's stretches. */
export interface Found extends Extent {
  index: number;
}

interface Letter extends Found {
  letter: string;
}

/**
 * Where a quote is printed, and within it the given table cells. Only letters and digits are compared, since
 * the reader has joined lines, dropped hyphens and added pipes. Empty if less than half of it is there.
 */
export function findOnPage(
  page: Printed[],
  quote: string,
  cells: Extent[],
): { quote: Found[]; cells: Found[] } {
  const drawn = page.map((printed, index) => ({ ...printed, index }));
  // Most files draw their text in reading order, but some draw a table column by column.
  const byLine = drawn.toSorted((a, b) => (Math.abs(a.y - b.y) < SAME_LINE_POINTS ? a.x - b.x : b.y - a.y));
  const wanted = lettersOf(quote, 0);
  const [pairs = []] = [drawn, byLine]
    .map((order) => order.flatMap(({ text, index }) => lettersOf(text, index)))
    .map((printed) => align(wanted, printed))
    .sort((a, b) => b.length - a.length);
  if (pairs.length * 2 < wanted.length) return { quote: [], cells: [] };
  const inCells = pairs.filter(([own]) =>
    cells.some(({ start, end }) => start <= own.start && own.end <= end),
  );
  const withSigns = ({ index, start, end }: Found): Found => {
    const text = page[index]?.text ?? "";
    const [before = "", after = ""] = [
      /[(\p{Sc}]*$/u.exec(text.slice(0, start))?.[0],
      /^[)%]*/.exec(text.slice(end))?.[0],
    ];
    return { index, start: start - before.length, end: end + after.length };
  };
  return { quote: joined(pairs).map(withSigns), cells: joined(inCells).map(withSigns) };
}

function lettersOf(text: string, index: number): Letter[] {
  return [...text.matchAll(LETTER)].flatMap(({ 0: written, index: start }) =>
    // A ligature is several letters in one place.
    written
      .normalize("NFKC")
      .toLowerCase()
      .split("")
      .map((letter) => ({ letter, index, start, end: start + written.length })),
  );
}

/** Pairs the quote's letters with the page's, longest run first. */
function align(wanted: Letter[], printed: Letter[]): [Letter, Letter][] {
  const [quote = "", page = ""] = [wanted, printed].map((all) => all.map(({ letter }) => letter).join(""));
  const pairsIn = (from: number, to: number): [Letter, Letter][] => {
    let best = { start: from, length: 0 };
    for (let start = from; start + best.length < to; start++) {
      while (start + best.length < to && page.includes(quote.slice(start, start + best.length + 1)))
        best = { start, length: best.length + 1 };
    }
    if (best.length === 0 || best.length < Math.min(SHORTEST_RUN, quote.length)) return [];
    const [start, end] = [best.start, best.start + best.length];
    const at = page.indexOf(quote.slice(start, end));
    const run = wanted
      .slice(start, end)
      .map((own, step): [Letter, Letter] => [own, printed[at + step] ?? own]);
    return [...pairsIn(from, start), ...run, ...pairsIn(end, to)];
  };
  return pairsIn(0, quote.length);
}

function joined(pairs: [Letter, Letter][]): Found[] {
  const found: Found[] = [];
  for (const [, { index, start, end }] of pairs) {
    const last = found.at(-1);
    if (last?.index === index && last.start <= start) last.end = end;
    else found.push({ index, start, end });
  }
  return found;
}

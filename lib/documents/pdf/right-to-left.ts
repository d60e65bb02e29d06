const RIGHT_TO_LEFT = /[\u0590-\u065F\u066E-\u06EF\u06FA-\u08FF\uFB1D-\uFDFF\uFE70-\uFEFC]/g;

const lettersOf = (text: string): string[] => text.match(RIGHT_TO_LEFT) ?? [];

export function hasRightToLeft(text: string): boolean {
  return text.search(RIGHT_TO_LEFT) >= 0;
}

export function isRightToLeft(text: string): boolean {
  return lettersOf(text).length > (text.match(/[a-z]/gi)?.length ?? 0);
}

/** Puts the pieces of a line, given from left to right, in the order in which they are read. */
export function inLogicalOrder<Piece extends { text: string }>(pieces: readonly Piece[]): readonly Piece[] {
  const line = pieces.map(({ text }) => text).join("");
  if (!hasRightToLeft(line)) return pieces;
  const backwards = isRightToLeft(line);
  const withTheLine = ({ text }: Piece): boolean => (backwards ? hasRightToLeft(text) : /[a-z]/i.test(text));
  const againstIt = ({ text }: Piece): boolean => (backwards ? /[a-z\d]/i.test(text) : hasRightToLeft(text));

  const ordered = backwards ? pieces.toReversed() : [...pieces];
  let run: number[] = [];
  for (let index = 0; index <= ordered.length; index++) {
    const piece = ordered[index];
    if (piece && !withTheLine(piece)) {
      if (againstIt(piece)) run.push(index);
      continue;
    }
    const [first = 0, last = first] = [run[0], run.at(-1)];
    ordered.splice(first, last - first + 1, ...ordered.slice(first, last + 1).reverse());
    run = [];
  }
  return ordered;
}

/** Mends what reversing leaves: mirrored brackets, and lost or stray spaces. */
export function withSeamsMended(line: string): string {
  if (!hasRightToLeft(line)) return line;
  return line
    .replace(/(?<=^|\s)\)(?=[\p{L}\d])|(?<=[\p{L}\d])\((?=$|[\s.،,])/gu, (bracket) =>
      bracket === "(" ? ")" : "(",
    )
    .replace(/(?<=[a-z])(?=[\u05D0-\u05EA\u0621-\u064A])/gi, " ")
    .replace(/ (?=\p{M})/gu, "");
}

/**
 * PDF.js reverses drawn text letter by letter, and so also the letters inside one glyph: the Arabic
 * ligature "لا" comes out as "ال", another word. The page's glyphs, in drawing order, show where.
 */
export function withLigaturesRestored<Item extends { str: string }>(
  items: readonly Item[],
  glyphs: readonly string[],
): Item[] {
  const drawn = glyphs.flatMap(lettersOf).join("");
  const restored = glyphs.flatMap((glyph) => lettersOf(glyph).reverse());
  let cursor = 0;
  return items.map((item) => {
    const letters = lettersOf(item.str).reverse().join("");
    const start = drawn.indexOf(letters, cursor);
    if (start < 0) return item;
    cursor = start + letters.length;
    const inDrawingOrder = restored.slice(start, cursor);
    return { ...item, str: item.str.replace(RIGHT_TO_LEFT, (letter) => inDrawingOrder.pop() ?? letter) };
  });
}

import type { Claim } from "../contract/validation.js";
import type { Extent } from "../text/table.js";
import type { Leaf, Piece, Tag } from "./prose.js";

/** The point of 4.6 counts, or it would be 46. */
const LETTER = /[\p{L}\p{M}\p{N}]|(?<=\d)\.(?=\d)/gu;
const SENTENCE_END = /[.!?…。！？؟।:]/u;
const INLINE: Tag[] = ["em", "strong", "s", "code"];
const CLOSING_MARKS = /^[.!?…。！？؟।%"'”’»)]*/u;

/** Where a claim stands in the text of all the leaves, joined. */
interface Span extends Extent {
  claim: Claim;
}

/** Where a paragraph, an item or a cell stands in that text. */
interface Block extends Extent {
  tag: Tag;
}

/** Ties each claim to the words that make it, wherever they are repeated, and puts its verdict after them. No text is changed. */
export function markClaims(pieces: Piece[], claims: Claim[]): Piece[] {
  const spans = findSpans(textOf(pieces), blocksIn(pieces, 0), claims);
  let offset = 0;
  const mark = (piece: Piece): Piece[] => {
    if (piece.kind === "element") return [{ ...piece, children: markAll(piece.children) }];
    if (piece.kind !== "text") {
      const around = spans.find(({ start, end }) => start < offset && offset <= end);
      return [around ? { ...piece, claim: around.claim } : piece];
    }
    offset += piece.text.length;
    return splitLeaf(piece.text, offset - piece.text.length, spans);
  };
  const markAll = (siblings: Piece[]): Piece[] => verdictsAfterCitations(siblings.flatMap(mark));
  return markAll(pieces);
}

export function textOf(pieces: Piece[]): string {
  const own = (piece: Piece): string => (piece.kind === "text" ? piece.text : "");
  return pieces.map((piece) => (piece.kind === "element" ? textOf(piece.children) : own(piece))).join("");
}

function blocksIn(pieces: Piece[], from: number): Block[] {
  let end = from;
  return pieces.flatMap((piece) => {
    const start = end;
    end += textOf([piece]).length;
    if (piece.kind !== "element" || INLINE.includes(piece.tag)) return [];
    return [{ tag: piece.tag, start, end }, ...blocksIn(piece.children, start)];
  });
}

/** Compares letters and digits alone, since a claim has lost its sentence's markup and citations. */
function findSpans(text: string, blocks: Block[], claims: Claim[]): Span[] {
  const found = [...text.matchAll(LETTER)];
  const letters = lettersOf(text);
  const offsets = found.flatMap(({ 0: letter, index }) =>
    letter.length === 1 ? [index] : [index, index + 1],
  );
  const edges = blocks.flatMap(({ start, end }) => [start, end]);
  const beginsSentence = (letter: number): boolean => {
    const [from, to] = [(offsets[letter - 1] ?? -1) + 1, offsets[letter] ?? text.length];
    return SENTENCE_END.test(text.slice(from, to)) || edges.some((edge) => from <= edge && edge <= to);
  };

  const spans: Span[] = [];
  const taken = new Uint8Array(letters.length);
  const wordings = claims.map((claim) => lettersOf(claim.text));
  // The longest go first, so that a short claim is not found inside another.
  for (const wanted of [...new Set(wordings)].filter(Boolean).sort((a, b) => b.length - a.length)) {
    const alike = claims.filter((_, index) => wordings[index] === wanted);
    const free = placesOf(wanted, letters).filter(
      (at) => !taken.subarray(at, at + wanted.length).includes(1),
    );
    const whole = free.filter((at) => beginsSentence(at) && beginsSentence(at + wanted.length));
    for (const [index, at] of (whole.length > 0 ? whole : free.slice(0, alike.length)).entries()) {
      const claim = alike[index] ?? alike[0];
      if (!claim) continue;
      taken.fill(1, at, at + wanted.length);
      const words = { claim, start: offsets[at] ?? 0, end: (offsets[at + wanted.length - 1] ?? 0) + 1 };
      spans.push(cellAtFault(words, text, blocks) ?? withSigns(words, text, edges));
    }
  }
  return spans.sort((a, b) => a.start - b.start);
}

function lettersOf(text: string): string {
  const lower = (letter: string): string =>
    letter.toLowerCase().length === letter.length ? letter.toLowerCase() : letter;
  return (text.match(LETTER) ?? []).map(lower).join("");
}

function placesOf(wanted: string, letters: string): number[] {
  const places: number[] = [];
  for (let at = letters.indexOf(wanted); at >= 0; at = letters.indexOf(wanted, at + wanted.length))
    places.push(at);
  return places;
}

/** Takes in the currency sign or quotation mark before a claim, and the marks that close it. */
function withSigns({ claim, start, end }: Span, text: string, edges: number[]): Span {
  const opening = claim.text.slice(0, claim.text.search(LETTER));
  const blockEnd = edges.reduce(
    (nearest, edge) => (edge >= end ? Math.min(nearest, edge) : nearest),
    text.length,
  );
  const closing = CLOSING_MARKS.exec(text.slice(end, blockEnd))?.[0] ?? "";
  return {
    claim,
    start: text.endsWith(opening, start) ? start - opening.length : start,
    end: end + closing.length,
  };
}

/** A doubt about one figure of a table's row belongs to that cell, and not to the right ones beside it. */
function cellAtFault({ claim, start, end }: Span, text: string, blocks: Block[]): Span | undefined {
  const digitsOf = (figure = ""): string => figure.replace(/[^\d.]/g, "");
  const wanted = digitsOf(claim.figure);
  if (!wanted || claim.verdict === "supported") return undefined;
  const [cell, ...others] = blocks
    .filter((block) => block.tag === "td" && block.start < end && start < block.end)
    .filter((block) => block.start > start && digitsOf(text.slice(block.start, block.end)) === wanted);
  return cell && others.length === 0 ? { claim, start: cell.start, end: cell.end } : undefined;
}

function splitLeaf(text: string, offset: number, spans: Span[]): Leaf[] {
  const leaves: Leaf[] = [];
  let done = 0;
  const takeUpTo = (end: number, claim?: Claim): void => {
    if (end > done) leaves.push({ kind: "text", text: text.slice(done, end), claim });
    done = Math.max(done, end);
  };
  for (const { start, end, claim } of spans) {
    if (end <= offset || start >= offset + text.length) continue;
    takeUpTo(start - offset);
    takeUpTo(end - offset, claim);
    if (end <= offset + text.length) leaves.push({ kind: "verdict", claim });
  }
  takeUpTo(text.length);
  return leaves;
}

/** In "It opened in 2021.[1]" the citation belongs to the sentence, so the verdict follows it. */
function verdictsAfterCitations(siblings: Piece[]): Piece[] {
  const ordered: Piece[] = [];
  for (const piece of siblings) {
    const jumps = piece.kind === "citation" && ordered.at(-1)?.kind === "verdict";
    ordered.splice(jumps ? -1 : ordered.length, 0, piece);
  }
  return ordered;
}

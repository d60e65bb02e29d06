import type { Claim } from "../contract/validation.js";
import type { Leaf, Piece } from "./prose.js";

const LETTER = /[\p{L}\p{M}\p{N}]/gu;
const CLOSING_MARKS = /^[.!?…。！？؟।%"'”’»)]*/u;

/** Where a claim stands in the text of all the leaves, joined. */
interface Span {
  start: number;
  end: number;
  claim: Claim;
}

/** Ties each claim to the words that make it, and puts its verdict after them. No text is changed. */
export function markClaims(pieces: Piece[], claims: Claim[]): Piece[] {
  const spans = findSpans(textOf(pieces), claims);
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

/** Compares letters and digits alone, since a claim has lost its sentence's markup and citations. */
function findSpans(text: string, claims: Claim[]): Span[] {
  const found = [...text.matchAll(LETTER)];
  const letters = found.map(([letter]) => letter).join("");
  const offsets = found.flatMap(({ 0: letter, index }) =>
    letter.length === 1 ? [index] : [index, index + 1],
  );
  const spans: Span[] = [];
  let from = 0;
  for (const claim of claims) {
    const wanted = claim.text.match(LETTER)?.join("");
    const at = wanted ? letters.indexOf(wanted, from) : -1;
    if (!wanted || at < 0) continue;
    from = at + wanted.length;
    const lastLetterEnd = (offsets[from - 1] ?? 0) + 1;
    const closing = CLOSING_MARKS.exec(text.slice(lastLetterEnd))?.[0] ?? "";
    const opening = claim.text.slice(0, claim.text.search(LETTER));
    const firstLetter = offsets[at] ?? 0;
    const start = text.endsWith(opening, firstLetter) ? firstLetter - opening.length : firstLetter;
    spans.push({ start, end: lastLetterEnd + closing.length, claim });
  }
  return spans;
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

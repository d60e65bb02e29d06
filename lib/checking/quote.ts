import { CITATION } from "../text/citations.js";

export interface Span {
  start: number;
  end: number;
}

interface Piece extends Span {
  text: string;
  /** Whether it goes on from the piece before it within one word, as in "A320" or "non-toxic". */
  joined: boolean;
}

const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]`;
const NUMBER = String.raw`(?:(?<![^\s(])[-−–](?=\d))?(?:(?<![^\s($])\.)?\p{N}+(?:[.,]\p{N}+)*`;
const WORD = String.raw`(?:(?!${UNSPACED})[\p{L}\p{M}\u00ad\u200b-\u200d])+(?:['’ʼ]t(?!\p{L}))?`;
const SIGN = String.raw`[%％+<>=≤≥≠±°\p{Sc}]|(?<=\p{L})#`;
/** What must stay the same in a quote. Spacing and punctuation lie between the pieces. */
const PIECE = new RegExp(`${CITATION.source}|(${UNSPACED})|${NUMBER}|${WORD}|(${SIGN})`, "gu");
const MOST_PLACES = 20;

/** The first few places where `passage` has the words and numbers of `quote`, whole and in order. */
export function findQuote(quote: string, passage: string): Span[] {
  const wanted = piecesOf(quote);
  const pieces = piecesOf(passage);
  const spans: Span[] = [];
  for (const [index, first] of pieces.entries()) {
    const last = pieces[index + wanted.length - 1];
    if (wanted.length === 0 || !last || first.joined || pieces[index + wanted.length]?.joined) continue;
    if (!wanted.every(({ text }, offset) => pieces[index + offset]?.text === text)) continue;
    const closed =
      /[.!。！]/.test(passage.charAt(last.end)) && quote.trimEnd().endsWith(passage.charAt(last.end));
    spans.push({ start: first.start, end: last.end + (closed ? 1 : 0) });
    if (spans.length === MOST_PLACES) break;
  }
  return spans;
}

/** Equal for two texts that differ only in spacing, case, punctuation or citation marks. */
export function wordingOf(text: string): string {
  return piecesOf(text)
    .map((piece) => piece.text)
    .join(" ");
}

function piecesOf(text: string): Piece[] {
  const pieces: Piece[] = [];
  let wordEnd = Number.NaN;
  for (const { 0: raw, 1: citation, 2: character, 3: sign, index: start } of text.matchAll(PIECE)) {
    const folded = plain(raw);
    if (citation || !folded) continue;
    const isWord = !character && !sign;
    const joined =
      isWord && (start === wordEnd || (start === wordEnd + 1 && /[-‐‑]/.test(text.charAt(wordEnd))));
    pieces.push({ text: folded, start, end: start + raw.length, joined });
    wordEnd = isWord ? start + raw.length : Number.NaN;
  }
  return pieces;
}

function plain(piece: string): string {
  if (/^\w+$/.test(piece)) return piece.toLowerCase();
  // Compatibility forms would make "10²" into "102".
  const composed = /[²³¹⁰-⁹]/.test(piece) ? piece : piece.normalize("NFKC");
  return composed
    .toLowerCase()
    .replace(/[\u00ad\u200b-\u200d]/g, "")
    .replace(/[’ʼ]/g, "'")
    .replace(/[−–]/g, "-")
    .replaceAll("æ", "ae")
    .replaceAll("œ", "oe");
}

import { storableText } from "../text/characters.js";
import { citationMarks, LOOSE_CITATION, numbersIn } from "../text/citations.js";

export interface CleanText {
  text: string;
  /** Citations of passages that were never given. They have been removed. */
  invalidCitations: number;
}

/** Only the forms that every Markdown parser takes for code. */
const CODE = /(^```\w*\n[^`]*\n```$|(?<![`\\])`[^`\n|]+`(?!`))/m;
const CITATION = new RegExp(`( ?)${LOOSE_CITATION.source}`, "g");
const TARGET = String.raw`\((?:[^()]|\([^()]{0,200}\)){0,2000}\)`;
const IMAGE = new RegExp(String.raw`!\[[^\[\]]{0,500}\]${TARGET}`, "g");
const LINK = new RegExp(String.raw`\[([^\[\]]{0,500})\]${TARGET}`, "g");
const ADDRESS =
  / ?<?(?:(?:https?|ftp|wss?|file):\/\/|\bwww\.|\b(?:javascript|mailto|data):(?=\S))[^\s<>[\]`，。；、）！？]*>?/gi;
const TAG =
  /<\/[a-z][a-z\d-]*\s*>|<[a-z][a-z\d-]*[\s/][^<>=]{0,200}=[^<>]{0,2000}>|<(?:script|style|br|p|b|i)\s?\/?>/gi;

/** A model's Markdown with no link, image or HTML, citing only passages 1 to `passages`, whose `texts` it may copy. */
export function cleanAnswer(markdown: string, passages: number, texts: readonly string[] = []): CleanText {
  let invalidCitations = 0;
  const cite = (match: string, space: string, list: string, at: number, prose: string): string => {
    if (isCopied(texts, match, at, prose)) return /^\d+$/.test(list) ? `${space}［${list}］` : match;
    const numbers = numbersIn(list);
    const valid = numbers.filter((n) => n <= passages);
    invalidCitations += numbers.length - valid.length;
    return valid.length === 0 ? "" : space + citationMarks(valid);
  };
  // Taking one thing out can join its neighbours into another, so repeat until nothing changes.
  const text = untilStable(storableText(markdown), (draft) =>
    outsideCode(draft, (prose) => withoutLinks(prose).replace(CITATION, cite)),
  );
  return { text: disarm(text).trim(), invalidCitations };
}

/** Brackets that a source has after the same word are its text, unless they hold that source's own number. */
function isCopied(texts: readonly string[], mark: string, at: number, prose: string): boolean {
  const word = /\S*$/.exec(prose.slice(Math.max(0, at - 20), at))?.[0];
  return (
    Boolean(word) &&
    texts.some((text, index) => text.includes(word + mark) && mark.trim() !== `[${index + 1}]`)
  );
}

/** Wide brackets cannot be taken for a citation, so what is in them is still said. */
export function withSourcesBrackets(prose: string, texts: readonly string[]): string {
  return prose.replace(CITATION, (mark, space: string, list: string, at: number) =>
    isCopied(texts, mark, at, prose) ? `${space}［${list}］` : mark,
  );
}

/** A model's words for a place that shows or speaks plain text: no markup, address or citation mark. */
export function cleanProse(markdown: string): string {
  return untilStable(storableText(markdown), (draft) =>
    withoutLinks(draft)
      .replace(CITATION, "")
      .replace(/^[ \t]*(?:#{1,6}|[-*>])[ \t]+/gm, "")
      .replace(/(?<![\p{L}\p{N}])\*{1,3}(?=\S)|(?<=\S)\*{1,3}(?!\d)|`|~~/gu, "")
      .replace(/\]\(/g, "] ("),
  )
    .replace(/\s+/g, " ")
    .trim();
}

/** The start of a streaming answer that later text cannot change the meaning of. */
export function settledPart(partial: string): string {
  // Scripts without spaces settle at their punctuation.
  const end = Math.max(...[" ", "\n", "。", "，", "、"].map((mark) => partial.lastIndexOf(mark) + 1));
  const words = partial.slice(0, end);
  const afterCode = words.split(CODE).at(-1) ?? "";
  const unfinished = /`|!?\[[^\]]*$|!?\[[^[\]]*\]\([^)]*$|<[a-z/][^>]*$/i.exec(afterCode);
  return unfinished ? words.slice(0, end - afterCode.length + unfinished.index) : words;
}

function withoutLinks(text: string): string {
  return text
    .replace(IMAGE, "")
    .replace(LINK, (_link, label: string) => (/^\d+$/.test(label) ? `[${label}]` : label))
    .replace(TAG, "")
    .replace(ADDRESS, (address) => /[.,;:!?)]*$/.exec(address)?.[0] ?? "");
}

/** Whatever still looks like a link's target, a link's definition or a tag is made plain text. */
function disarm(text: string): string {
  const unlinked = text.replace(/^([\s>*+\d.)-]{0,40}\[[^\]]{0,1000}\]):/gm, "$1 :");
  return outsideCode(unlinked, (prose) => prose.replace(/\]\(/g, "] (").replace(/\\*<(?=[a-z/!?])/gi, "\\<"));
}

/** With a stray backtick or another kind of fence, parsers differ on what is code. Then nothing counts as code. */
function outsideCode(text: string, change: (prose: string) => string): string {
  const parts = text.split(CODE);
  if (parts.some((part, index) => index % 2 === 0 && /`|~~~/.test(part))) return change(text);
  return parts.map((part, index) => (index % 2 === 0 ? change(part) : part)).join("");
}

function untilStable(text: string, change: (text: string) => string): string {
  let current = text;
  for (let next = change(current); next !== current; next = change(current)) current = next;
  return current;
}

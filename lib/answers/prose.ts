import { decodeHTMLStrict } from "entities/decode";
import { Marked, type MarkedToken, type Token, type Tokens } from "marked";
import type { Claim } from "../contract/validation.js";
import { CITATION } from "../text/citations.js";

const TAGS = {
  // Every heading of an answer ranks just below its question.
  heading: "h3",
  paragraph: "p",
  blockquote: "blockquote",
  list_item: "li",
  em: "em",
  strong: "strong",
  del: "s",
  codespan: "code",
  code: "pre",
} as const;
type TableTag = "table" | "thead" | "tbody" | "tr" | "th" | "td";
/** The only elements that a model's text can make. */
export type Tag = (typeof TAGS)[keyof typeof TAGS] | TableTag | "ul" | "ol" | "br" | "hr";

export type Leaf =
  | { kind: "text"; text: string; claim?: Claim }
  | { kind: "citation"; n: number; claim?: Claim }
  | { kind: "verdict"; claim: Claim };
/** `start` is a list's first number, and `depth` a heading's count of # marks. */
export type Branch = { kind: "element"; tag: Tag; start?: number; depth?: number; children: Piece[] };
export type Piece = Leaf | Branch;

const CITATIONS_THEN_STOP = new RegExp(`(?<marks>(?: ?${CITATION.source}){1,10})(?<stop>[.,;:!?。、])`, "g");

// With these off, a link, an image or HTML stays the text that it was written as.
const off = (): undefined => undefined;
const parser = new Marked({
  tokenizer: { link: off, reflink: off, def: off, autolink: off, url: off, html: off, tag: off },
});

export function parseMarkdown(markdown: string): Piece[] {
  try {
    return piecesIn(parser.lexer(markdown));
  } catch {
    // Thousands of nested quotes or lists overflow the parser's stack.
    return [element("p", withCitations(markdown))];
  }
}

function piecesIn(tokens: Token[]): Piece[] {
  const pieces: Piece[] = [];
  let words = "";
  for (const token of [...tokens, null] as (MarkedToken | null)[]) {
    const more = token && wordsOf(token);
    if (more !== null) {
      words += more;
      continue;
    }
    // As in print, a citation follows the punctuation.
    pieces.push(...withCitations(words.replace(CITATIONS_THEN_STOP, "$<stop>$<marks>")));
    if (token) pieces.push(...piecesOf(token));
    words = "";
  }
  return pieces;
}

/** The text of a token that makes no element. */
function wordsOf(token: MarkedToken): string | null {
  if (token.type === "escape") return token.text;
  if (token.type === "checkbox") return token.raw;
  // "~5 to 9~" is not struck out.
  if (token.type === "del" && !token.raw.startsWith("~~")) return token.raw;
  return token.type === "text" && !token.tokens ? decodeHTMLStrict(token.text).replace(/ *\n */g, " ") : null;
}

function piecesOf(token: MarkedToken): Piece[] {
  switch (token.type) {
    case "text":
      return piecesIn(token.tokens ?? []);
    case "heading":
      return [{ ...element(TAGS.heading, piecesIn(token.tokens)), depth: token.depth }];
    case "paragraph":
    case "blockquote":
    case "list_item":
    case "em":
    case "strong":
    case "del":
      return [element(TAGS[token.type], piecesIn(token.tokens))];
    case "codespan":
    case "code":
      return [element(TAGS[token.type], [text(token.text)])];
    case "br":
    case "hr":
      return [element(token.type, [])];
    case "list": {
      const start = Number(token.start) || undefined;
      return [{ ...element(token.ordered ? "ol" : "ul", piecesIn(token.items)), start }];
    }
    case "table": {
      const body = token.rows.map((cells) => rowOf("td", cells));
      return [element("table", [element("thead", [rowOf("th", token.header)]), element("tbody", body)])];
    }
    default:
      return [];
  }
}

function rowOf(tag: "th" | "td", cells: Tokens.TableCell[]): Branch {
  return element(
    "tr",
    cells.map(({ tokens }) => element(tag, piecesIn(tokens))),
  );
}

/** Splitting on a pattern with one group leaves what it captured at the odd places. */
function withCitations(content: string): Leaf[] {
  return content.split(CITATION).flatMap((part, index, parts): Leaf[] => {
    if (index % 2 === 1) return [{ kind: "citation", n: Number(part) }];
    const words = index < parts.length - 1 ? part.trimEnd() : part;
    return words ? [text(words)] : [];
  });
}

function element(tag: Tag, children: Piece[]): Branch {
  return { kind: "element", tag, children };
}

function text(content: string): Leaf {
  return { kind: "text", text: content };
}

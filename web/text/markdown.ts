import MarkdownIt, { type Token } from "markdown-it";
import type { Claim } from "../../client/index.js";
import { CITATION } from "../../lib/text/citations.js";

/** The only elements that a model's text can make. */
const TAGS = [
  "p",
  "h3",
  "ul",
  "ol",
  "li",
  "blockquote",
  "pre",
  "code",
  "em",
  "strong",
  "s",
  "br",
  "hr",
  "table",
  "thead",
  "tbody",
  "tr",
  "th",
  "td",
] as const;
export type Tag = (typeof TAGS)[number];

export type Leaf =
  | { kind: "text"; text: string; claim?: Claim }
  | { kind: "citation"; n: number; claim?: Claim }
  | { kind: "verdict"; claim: Claim };
export type Branch = { kind: "element"; tag: Tag; start?: number; children: Piece[] };
export type Piece = Leaf | Branch;

const CITATIONS_THEN_STOP = new RegExp(`(?<marks>(?: ?${CITATION.source}){1,10})(?<stop>[.,;:!?。、])`, "g");

// With these off, a link, an image or HTML stays the text that it was written as.
const parser = new MarkdownIt({ html: false }).disable(["link", "image", "autolink", "reference"]);

export function parseMarkdown(markdown: string): Piece[] {
  return treeOf(parser.parse(markdown, {}));
}

function treeOf(tokens: Token[]): Piece[] {
  const root: Piece[] = [];
  const open: Piece[][] = [];
  for (const token of tokens) {
    const siblings = open.at(-1) ?? root;
    if (token.nesting === -1) open.pop();
    else if (token.nesting === 0) siblings.push(...piecesOf(token));
    else {
      const branch = branchOf(token);
      if (branch) siblings.push(branch);
      open.push(branch?.children ?? siblings);
    }
  }
  return root;
}

function branchOf(token: Token): Branch | null {
  // Every heading of an answer ranks just below its question.
  const tag = token.type === "heading_open" ? "h3" : TAGS.find((allowed) => allowed === token.tag);
  if (!tag || token.hidden) return null;
  return { ...element(tag), start: Number(token.attrGet("start")) || undefined };
}

function piecesOf({ type, content, children }: Token): Piece[] {
  switch (type) {
    case "inline":
      return treeOf(children ?? []);
    case "code_inline":
      return [element("code", text(content))];
    case "code_block":
    case "fence":
      return [element("pre", text(content))];
    case "softbreak":
      return [text(" ")];
    case "hardbreak":
      return [element("br")];
    case "hr":
      return [element("hr")];
    default:
      // As in print, a citation follows the punctuation.
      return withCitations(content.replace(CITATIONS_THEN_STOP, "$<stop>$<marks>"));
  }
}

/** Splitting on a pattern with one group leaves what it captured at the odd places. */
function withCitations(content: string): Leaf[] {
  return content.split(CITATION).flatMap((part, index, parts): Leaf[] => {
    if (index % 2 === 1) return [{ kind: "citation", n: Number(part) }];
    const words = index < parts.length - 1 ? part.trimEnd() : part;
    return words ? [text(words)] : [];
  });
}

function element(tag: Tag, ...children: Piece[]): Branch {
  return { kind: "element", tag, children };
}

function text(content: string): Leaf {
  return { kind: "text", text: content };
}

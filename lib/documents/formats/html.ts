import { parse } from "parse5";
import { raised } from "../../text/characters.js";
import type { Block } from "../outline.js";
import { joinsWithoutSpace } from "../wrapping.js";
import {
  attribute,
  childElements,
  descendants,
  type Element,
  limitDepth,
  type Node,
  prune,
  rawText,
} from "./dom.js";
import { isDataTable, tableLines } from "./html-table.js";

const BLOCK_TAGS = new Set(
  "address article aside blockquote caption center dd details div dl dt fieldset figcaption figure footer form header hr legend li main p section summary table td th tr".split(
    " ",
  ),
);

/** Inline text, or a finished block, which also ends the text before it. */
type Piece = string | Block;
const BREAK: Block = { text: "" };

export function htmlBlocks(html: string): Block[] {
  const page = parse(html);
  const title = descendants(page).find(
    ({ tagName, parentNode }) => tagName === "title" && parentNode?.nodeName === "head",
  );
  prune(page);
  limitDepth(page);
  const blocks = blocksIn(page);
  if (!title || blocks.length === 0 || blocks.some(({ level }) => level === 1)) return blocks;
  return [{ text: rawText(title), level: 1 }, ...blocks];
}

function blocksIn(node: Node): Block[] {
  const blocks: Block[] = [];
  let inline = "";
  for (const piece of [...piecesIn(node), BREAK]) {
    if (typeof piece === "string") {
      inline += piece;
    } else {
      blocks.push(
        {
          text: inline
            .replace(/ +/g, " ")
            .replace(/ ?\n ?/g, "\n")
            .trim(),
        },
        piece,
      );
      inline = "";
    }
  }
  return blocks.filter(({ text }) => text);
}

function piecesIn(node: Node): Piece[] {
  return "childNodes" in node ? node.childNodes.flatMap(piecesOf) : [];
}

function piecesOf(node: Node): Piece[] {
  if ("value" in node) return [collapseWhitespace(node.value)];
  if (!("tagName" in node)) return [];
  const { tagName } = node;
  if (tagName === "br") return ["\n"];
  if (tagName === "sup") return [raised(rawText(node))];
  if (tagName === "pre") return [{ text: preformatted(node) }];
  if (tagName === "ul" || tagName === "ol") return [BREAK, ...listBlocks(node)];
  if (/^h[1-6]$/.test(tagName)) return [{ text: lineOf(node), level: Number(tagName[1]) }];
  if (tagName === "table" && isDataTable(node))
    return [BREAK, ...tableLines(node, lineOf).map((text) => ({ text }))];
  return BLOCK_TAGS.has(tagName) ? [BREAK, ...piecesIn(node), BREAK] : piecesIn(node);
}

function collapseWhitespace(text: string): string {
  return text.replace(/\s+/g, (gap, at: number) =>
    gap.includes("\n") && joinsWithoutSpace(text.charAt(at - 1), text.charAt(at + gap.length)) ? "" : " ",
  );
}

function preformatted(node: Node): string {
  if (node.nodeName === "br") return "\n";
  return "childNodes" in node ? node.childNodes.map(preformatted).join("") : rawText(node);
}

function lineOf(element: Element): string {
  return blocksIn(element)
    .map(({ text }) => text.replaceAll("\n", " "))
    .join(" ");
}

/** Numbered items keep their numbers, since people ask about "step 3". */
function listBlocks(list: Element): Block[] {
  const items = childElements(list);
  if (list.tagName === "ul" || items.some(({ tagName }) => tagName !== "li")) return blocksIn(list);
  const start = Number.parseInt(attribute(list, "start") ?? "", 10) || 1;
  return items.flatMap((item, index) =>
    blocksIn(item).map((block, place) =>
      place === 0 ? { ...block, text: `${start + index}. ${block.text}` } : block,
    ),
  );
}

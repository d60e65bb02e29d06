import { type AnyNode, type Element, hasChildren, isTag, isText, type ParentNode } from "domhandler";
import { DomUtils, parseDocument } from "htmlparser2";
import { raised } from "../../text/characters.js";
import { type Block, blocksOfGrid, lineOf, listItem, listNumber } from "../outline.js";
import { joinsWithoutSpace } from "../wrapping.js";
import { gridOf } from "./html-table.js";
import { descendants, isSelected, limitDepth, removeUnseen, selectorsWith } from "./html-visibility.js";

const BLOCK_TAGS = new Set(
  "address article aside blockquote caption center dd details div dl dt fieldset figcaption figure footer form header hr legend main p section summary table td th tr ul".split(
    " ",
  ),
);
const RAISED_STYLE = /vertical-align: ?super/i;
const LIST_STYLES = {
  "lower-(?:alpha|latin)": "a",
  "upper-(?:alpha|latin)": "A",
  "lower-roman": "i",
  "upper-roman": "I",
};

/** Inline text, or a finished block, which also ends the text before it. */
type Piece = string | Block;
const BREAK: Block = { text: "" };

/** `styles` are those of linked sheets. A book's chapter is XHTML, and its `<title>` is seldom its own. */
export function htmlBlocks(html: string, { styles = "", isChapter = false } = {}): Block[] {
  const page = parseDocument(html, { recognizeSelfClosing: isChapter });
  limitDepth(page);
  const title = descendants(page).find(({ name }) => name === "title" || name === "svg");
  const css = styles + DomUtils.textContent(descendants(page).filter(({ name }) => name === "style"));
  markRaised(page, css);
  removeUnseen(page, css);
  const blocks = blocksIn(page);
  const needsTitle = !isChapter && blocks.length > 0 && !blocks.some(({ level }) => level === 1);
  return needsTitle && title?.name === "title"
    ? [{ text: DomUtils.textContent(title), level: 1 }, ...blocks]
    : blocks;
}

function blocksIn(node: AnyNode): Block[] {
  const blocks: Block[] = [];
  let inline = "";
  for (const piece of [...piecesIn(node), BREAK]) {
    if (typeof piece === "string") inline += piece;
    else {
      const text = inline.replace(/ +/g, " ").replace(/ ?\n ?/g, "\n");
      blocks.push({ text: text.trim() }, piece);
      inline = "";
    }
  }
  return blocks.filter(({ text, table }) => text || table);
}

function piecesIn(node: AnyNode): Piece[] {
  return hasChildren(node) ? node.children.flatMap(piecesOf) : [];
}

function piecesOf(node: AnyNode): Piece[] {
  if (isText(node)) return [collapseWhitespace(node.data)];
  if (!isTag(node)) return [];
  const { name } = node;
  if (name === "br") return ["\n"];
  if (name === "sup") return [raised(lineOf(blocksIn(node)))];
  if (name === "pre") return [{ text: preformatted(node) }];
  if (name === "ol") return [BREAK, ...listBlocks(node)];
  if (name === "li") return [BREAK, ...listItem("", blocksIn(node))];
  if (name === "input") return [shownValue(node)];
  if (/^h[1-6]$/.test(name)) return [{ text: lineOf(blocksIn(node)), level: Number(name[1]) }];
  const grid = name === "table" && gridOf(node, (cell) => lineOf(blocksIn(cell)));
  if (grid) return [BREAK, ...blocksOfGrid(grid.rows, grid.headingRows)];
  return BLOCK_TAGS.has(name) ? [BREAK, ...piecesIn(node), BREAK] : piecesIn(node);
}

/** Exporters write a style where an author would write `<sup>`. */
function markRaised(page: ParentNode, css: string): void {
  const selectors = selectorsWith(RAISED_STYLE, css);
  for (const element of descendants(page).filter(({ name }) => name === "span" || name === "font")) {
    if (RAISED_STYLE.test(element.attribs.style ?? "") || isSelected(element, selectors))
      element.name = "sup";
  }
}

function collapseWhitespace(text: string): string {
  return text.replace(/\s+/g, (gap, at: number) =>
    gap.includes("\n") && joinsWithoutSpace(text.charAt(at - 1), text.charAt(at + gap.length)) ? "" : " ",
  );
}

function preformatted(node: AnyNode): string {
  if (isText(node)) return node.data;
  if (!isTag(node)) return "";
  return node.name === "br" ? "\n" : node.children.map(preformatted).join("");
}

/** A filled form's ticks and values. */
function shownValue({ attribs: { type = "text", value = "", checked } }: Element): string {
  if (/^(?:checkbox|radio)$/i.test(type)) return checked === undefined ? " ☐ " : " ☑ ";
  return /^(?:text|number|date|time|email|tel|url)$/i.test(type) ? ` ${value} ` : "";
}

/** Numbered items keep their numbers, since people ask about "step 3". */
function listBlocks(list: Element): Block[] {
  const items = list.children.filter(isTag);
  if (items.some(({ name }) => name !== "li")) return blocksIn(list);
  const { start, reversed, type, style = "" } = list.attribs;
  const styled = Object.entries(LIST_STYLES).find(([name]) => new RegExp(name).test(style))?.[1];
  const step = reversed === undefined ? 1 : -1;
  let next = Number.parseInt(start ?? "", 10) || (step > 0 ? 1 : items.length);
  return items.flatMap((item) => {
    const number = Number.parseInt(item.attribs.value ?? "", 10) || next;
    next = number + step;
    return listItem(`${listNumber(number, styled ?? type)}.`, blocksIn(item));
  });
}

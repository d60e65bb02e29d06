import { type AnyNode, type ChildNode, type Element, hasChildren, isTag, type ParentNode } from "domhandler";
import { DomUtils } from "htmlparser2";

const DEEPEST = 200;
const NEVER_READ = new Set(
  "title script style template noscript nav svg canvas iframe object audio video select button rt rp del s strike annotation".split(
    " ",
  ),
);
const NAVIGATION_ROLES = new Set(["navigation", "search", "menu", "menubar", "doc-backlink"]);
/** Struck-out text that lost its line would say the opposite of what was meant. */
const HIDING_STYLE = /display: ?none|visibility: ?hidden|text-decoration(?:-line)?:[^;]*line-through/i;
const FADING_STYLE = /(?:font-size|opacity): ?0(?:px|pt|em)? ?(?:[;!]|$)/i;

/** In the order of the page, and without recursion, which a deep page would overflow. */
function nodesIn(root: ParentNode): ChildNode[] {
  const nodes: ChildNode[] = [];
  const waiting = root.children.toReversed();
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    nodes.push(node);
    if (hasChildren(node)) for (const child of node.children.toReversed()) waiting.push(child);
  }
  return nodes;
}

export function descendants(node: ParentNode): Element[] {
  return nodesIn(node).filter(isTag);
}

/** Removes what a reader of the page would not see, or would skip. */
export function removeUnseen(page: ParentNode, css: string): void {
  const hidden = selectorsWith(HIDING_STYLE, css, /display|visibility/);
  const isSeen = (node: AnyNode): boolean => !isTag(node) || !isSkipped(node, hidden);
  for (const parent of [page, ...descendants(page)]) parent.children = parent.children.filter(isSeen);
}

/** Tags that are never closed nest without end. Like a browser, this makes the deepest ones siblings. */
export function limitDepth(node: ParentNode, levels = DEEPEST): void {
  if (levels > 0) for (const child of node.children.filter(isTag)) limitDepth(child, levels - 1);
  else {
    node.children = nodesIn(node);
    for (const inner of node.children.filter(isTag)) inner.children = [];
  }
}

function isSkipped(element: Element, hidden: ReadonlySet<string>): boolean {
  const { name, attribs } = element;
  if (name === "html" || name === "body") return false;
  // The buttons of an accordion are its headings.
  if (name === "button" && "aria-expanded" in attribs) return false;
  const isUnseen =
    NEVER_READ.has(name) ||
    NAVIGATION_ROLES.has(attribs.role ?? "") ||
    (attribs.hidden ?? "until-found") !== "until-found" ||
    HIDING_STYLE.test(styleOf(element)) ||
    isFadedOut(element) ||
    isSelected(element, hidden) ||
    isNoteLink(element);
  // A struck-out cell or item keeps its place, or those after it would move up.
  const keepsPlace = isUnseen && /^(?:td|th|li)$/.test(name) && !/display: ?none/i.test(styleOf(element));
  if (keepsPlace) element.children = [];
  return isUnseen && !keepsPlace;
}

function styleOf({ attribs }: Element): string {
  return attribs.style?.replace(/\s+/g, " ") ?? "";
}

/** Around whole paragraphs, these only show that the page was saved mid-animation or behind a dialog. */
function isFadedOut(element: Element): boolean {
  const faded = element.attribs["aria-hidden"] === "true" || FADING_STYLE.test(styleOf(element));
  return faded && !descendants(element).some(({ name }) => /^(?:p|div|td|li|h[1-6])$/.test(name));
}

/** A footnote's raised mark, its way back, or a heading's link to itself. */
function isNoteLink(element: Element): boolean {
  const isAnchor = ({ attribs }: Element): boolean => /^(?:[\w.-]+\.x?html)?#/.test(attribs.href ?? "");
  if (element.name === "sup") return element.children.filter(isTag).some(isAnchor);
  if (!isAnchor(element)) return false;
  const isBackLink = /^[↑↩¶#^§]\uFE0E?$/.test(DomUtils.textContent(element).trim());
  return (
    isBackLink || element.attribs["epub:type"] === "noteref" || element.children.find(isTag)?.name === "sup"
  );
}

export function isSelected({ name, attribs }: Element, selectors: ReadonlySet<string>): boolean {
  const classes = attribs.class?.split(/\s+/) ?? [];
  return (
    selectors.has(`#${attribs.id}`) ||
    classes.some((one) => selectors.has(`.${one}`) || selectors.has(`${name}.${one}`))
  );
}

/** The classes and ids to which a style sheet gives a style, and which no other rule of it undoes. */
export function selectorsWith(wanted: RegExp, css: string, undoing?: RegExp): Set<string> {
  const styled = new Set<string>();
  const undone = new Set<string>();
  let depth = 0;
  for (const rule of css.replace(/\/\*[^*]*\*\/|<!--|\s+/g, " ").split("}")) {
    const parts = rule.split("{");
    depth += parts.length - 1;
    const [selectors = "", style = ""] = parts.slice(-2);
    // Deeper rules hold only for print or for some screens.
    if (wanted.test(style)) {
      if (depth === 1) for (const selector of selectors.split(",")) styled.add(selector.trim());
    } else if (undoing?.test(style)) {
      for (const name of selectors.match(/[.#][\w-]+/g) ?? []) undone.add(name);
    }
    depth = Math.max(0, depth - 1);
  }
  return new Set([...styled].filter((selector) => !undone.has(selector)));
}

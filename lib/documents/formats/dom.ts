import type { DefaultTreeAdapterTypes } from "parse5";

export type Node = DefaultTreeAdapterTypes.Node;
export type Element = DefaultTreeAdapterTypes.Element;
type ChildNode = DefaultTreeAdapterTypes.ChildNode;

const DEEPEST = 200;
const NEVER_READ = new Set(
  "head script style template noscript nav svg canvas iframe object audio video select button textarea rt rp del annotation".split(
    " ",
  ),
);
const NAVIGATION_ROLES = new Set(["navigation", "search", "menu", "menubar", "doc-backlink"]);
const HIDING_STYLE = /display: ?none|visibility: ?hidden/i;
const FADING_STYLE = /(?:font-size|opacity): ?0(?:px|pt|em)? ?(?:[;!]|$)/i;

export function attribute(element: Element, name: string): string | undefined {
  return element.attrs.find((candidate) => candidate.name === name)?.value;
}

function childrenOf(node: Node): ChildNode[] {
  return "childNodes" in node ? node.childNodes : [];
}

export function childElements(node: Node): Element[] {
  return childrenOf(node).filter((child) => "tagName" in child);
}

/** In the order of the page, and without recursion, which a deep page would overflow. */
function nodesIn(root: Node): ChildNode[] {
  const nodes: ChildNode[] = [];
  const waiting = childrenOf(root).toReversed();
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    nodes.push(node);
    for (const child of childrenOf(node).toReversed()) waiting.push(child);
  }
  return nodes;
}

export function descendants(node: Node): Element[] {
  return nodesIn(node).filter((inner) => "tagName" in inner);
}

export function rawText(node: Node): string {
  return [node, ...nodesIn(node)].map((inner) => ("value" in inner ? inner.value : "")).join("");
}

/** Removes what a reader of the page would not see, or would skip. */
export function prune(root: Node): void {
  const hidden = hiddenSelectors(root);
  for (const element of descendants(root)) {
    element.childNodes = element.childNodes.filter(
      (child) => !("tagName" in child && isSkipped(child, hidden)),
    );
  }
}

/** Tags that are never closed nest without end. Like a browser, this makes the deepest ones siblings. */
export function limitDepth(node: Node, levels = DEEPEST): void {
  for (const child of childElements(node)) {
    if (levels > 0) limitDepth(child, levels - 1);
    else
      child.childNodes = nodesIn(child).map((inner) =>
        "tagName" in inner ? { ...inner, childNodes: [] } : inner,
      );
  }
}

function isSkipped(element: Element, hidden: ReadonlySet<string>): boolean {
  if (element.tagName === "html" || element.tagName === "body") return false;
  // The buttons of an accordion are its headings.
  if (element.tagName === "button" && attribute(element, "aria-expanded") !== undefined) return false;
  const classes = attribute(element, "class")?.split(/\s+/) ?? [];
  return (
    NEVER_READ.has(element.tagName) ||
    NAVIGATION_ROLES.has(attribute(element, "role") ?? "") ||
    (attribute(element, "hidden") ?? "until-found") !== "until-found" ||
    HIDING_STYLE.test(styleOf(element)) ||
    isFadedOut(element) ||
    hidden.has(`#${attribute(element, "id")}`) ||
    classes.some((name) => hidden.has(`.${name}`)) ||
    isNoteLink(element)
  );
}

function styleOf(element: Element): string {
  return attribute(element, "style")?.replace(/\s+/g, " ") ?? "";
}

/** Around whole paragraphs, these only show that the page was saved mid-animation or behind a dialog. */
function isFadedOut(element: Element): boolean {
  const faded = attribute(element, "aria-hidden") === "true" || FADING_STYLE.test(styleOf(element));
  return faded && !descendants(element).some(({ tagName }) => /^(?:p|div|td|li|h[1-6])$/.test(tagName));
}

/** A footnote's raised mark, its way back, or a heading's link to itself. */
function isNoteLink(element: Element): boolean {
  const isAnchor = (link: Element): boolean => attribute(link, "href")?.startsWith("#") ?? false;
  if (element.tagName === "sup") return childElements(element).some(isAnchor);
  if (!isAnchor(element)) return false;
  return childElements(element)[0]?.tagName === "sup" || /^[↑↩¶#^§]\uFE0E?$/.test(rawText(element).trim());
}

/** The classes and ids that the page's own style sheets hide, and never show again. */
function hiddenSelectors(root: Node): Set<string> {
  const sheets = descendants(root).filter(({ tagName }) => tagName === "style");
  const hidden = new Set<string>();
  const shown = new Set<string>();
  let depth = 0;
  for (const rule of sheets.map(rawText).join("").replace(/\s+/g, " ").split("}")) {
    const parts = rule.split("{");
    depth += parts.length - 1;
    const [selectors = "", style = ""] = parts.slice(-2);
    // Deeper rules hold only for print or for some screens.
    if (HIDING_STYLE.test(style)) {
      if (depth === 1) for (const selector of selectors.split(",")) hidden.add(selector.trim());
    } else if (/display|visibility/.test(style)) {
      for (const name of selectors.match(/[.#][\w-]+/g) ?? []) shown.add(name);
    }
    depth = Math.max(0, depth - 1);
  }
  return new Set([...hidden].filter((selector) => !shown.has(selector)));
}

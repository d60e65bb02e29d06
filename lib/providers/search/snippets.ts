import { Parser } from "htmlparser2";
import { clip, type FoundPage, PAGE_CHARACTERS } from "./pages.js";

const SURE_SIGN_OF_HTML = /<\/[a-z][a-z\d]{0,20}>|<br ?\/?>|<img\s/i;
const HIDDEN = new Set(["script", "style", "template"]);
const LINE_BREAKING = /^(p|div|br|hr|li|tr|td|th|h[1-6]|blockquote|pre|section|article)$/;

/** Search engines leave highlighting and entities in titles and snippets. */
export function withoutHtml(page: FoundPage): FoundPage {
  return { ...page, title: plainText(page.title ?? ""), text: plainText(page.text ?? "") };
}

function plainText(snippet: string): string {
  const parts: string[] = [];
  let hiddenDepth = 0;
  const onTag = (name: string, step: number): void => {
    if (HIDDEN.has(name)) hiddenDepth += step;
    if (LINE_BREAKING.test(name) && parts.at(-1) !== "\n") parts.push("\n");
  };
  const parser = new Parser({
    onopentagname: (name) => onTag(name, 1),
    onclosetag: (name) => onTag(name, -1),
    ontext: (text) => void (hiddenDepth === 0 && parts.push(text)),
  });
  const text = clip(snippet, PAGE_CHARACTERS);
  // In plain text, List<String> and a<b are not tags.
  parser.end(SURE_SIGN_OF_HTML.test(text) ? text : text.replaceAll("<", "&lt;"));
  return parts.join("");
}

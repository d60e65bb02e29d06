import { Marked } from "marked";
import type { Block } from "../outline.js";
import { htmlBlocks } from "./html.js";

const FRONT_MATTER = /^---\n(\w[\w -]*:.{0,5000}?)\n(?:---|\.\.\.)(?:\n|$)/s;
const HTML_TAG =
  /^<(?:[!?]|\/?(?:a|abbr|b|br|center|code|del|details|div|em|font|h\d|hr|i|img|ins|kbd|li|mark|ol|p|picture|pre|s|script|section|small|source|span|strong|style|sub|summary|sup|table|tbody|td|th|thead|tr|u|ul|video)[\s/>])/i;

const markdown = new Marked({
  renderer: {
    // Authors write List<Item> and <your name> without meaning a tag.
    html: ({ text }) => (HTML_TAG.test(text.trimStart()) ? text : text.replaceAll("<", "&lt;")),
    checkbox: ({ checked }) => (checked ? "☑ " : "☐ "),
    // Struck-out text that lost its line would say the opposite of what was meant. "~5 to ~9" is not struck out.
    del: ({ raw }) => (raw.startsWith("~~") ? "" : raw.replaceAll("<", "&lt;")),
  },
});

export function markdownBlocks(text: string): Block[] {
  const [frontMatter = "", fields = ""] = FRONT_MATTER.exec(text) ?? [];
  const html = markdown.parse(withPlainNotes(text.slice(frontMatter.length)), { async: false });
  return [{ text: fields }, ...htmlBlocks(html)];
}

/** Marked would take a one-word footnote for a link's address, and drop it. */
function withPlainNotes(text: string): string {
  return text.replace(/^\[\^[\w-]{1,40}\]: */gm, "\n").replace(/(?<=[\p{L}.,;!?)"”])\[\^\w{1,40}\]/gu, "");
}

import { escapeUTF8 } from "entities/escape";
import { type Content, isNote, type Paper } from "./paper.js";

const STYLE = `
:root { color-scheme: light dark }
body { max-width: 46rem; margin: 3rem auto; padding: 0 1rem; font: 1.05rem/1.6 Georgia, serif; overflow-wrap: break-word }
h1, h2, h3, h4, h5, h6 { font-family: system-ui, sans-serif; line-height: 1.25 }
li > p { margin: 0.25rem 0 }
blockquote { margin-inline: 0; padding-inline-start: 1rem; border-inline-start: 3px solid #8886 }
table, pre { display: block; overflow-x: auto }
table { border-collapse: collapse }
th, td { padding: 0.25rem 0.6rem; border: 1px solid #8886; text-align: start }
sup { line-height: 0 }
sup a, footer a[role] { text-decoration: none }
footer { margin-top: 3rem; border-top: 1px solid #8886; font-size: 0.85rem }
:target { background: #8883 }`;

/** Each of these finds its own direction, so that one answer can mix scripts. */
const DIRECTED = new Set(["heading", "p", "ul", "ol", "table"]);

/** One page that stands alone: it runs no script and loads nothing. */
export function asHtml({ title, language, blocks }: Paper): string {
  const notes: string[] = [];

  function write(content: Content, index: number, siblings: Content[]): string {
    if (typeof content === "string") return escapeUTF8(content);
    const { tag, number, url = "", children } = content;
    const inner = children.map(write).join("");
    if (tag === "br" || tag === "hr") return `<${tag}>`;
    if (tag === "a") return `<a href="${escapeUTF8(url)}" rel="noreferrer">${inner}</a>`;
    if (tag === "note") {
      const n = notes.push(inner);
      return `<sup>${isNote(siblings[index - 1]) ? "," : ""}<a id="cite-${n}" href="#note-${n}" role="doc-noteref">${n}</a></sup>`;
    }
    const name = tag === "heading" ? `h${number}` : tag;
    const start = tag === "ol" && number ? ` start="${number}"` : "";
    return `<${name}${DIRECTED.has(tag) ? ' dir="auto"' : ""}${start}>${inner}</${name}>`;
  }

  const body = blocks.map(write);
  const items = notes.map(
    (note, index) =>
      `<li id="note-${index + 1}" dir="auto">${note} <a href="#cite-${index + 1}" role="doc-backlink" aria-label="Back to the text">↩</a></li>`,
  );
  return [
    "<!doctype html>",
    `<html lang="${escapeUTF8(language)}">`,
    '<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`,
    `<title>${escapeUTF8(title)}</title>`,
    `<style>${STYLE}\n</style>`,
    "<main>",
    ...body,
    "</main>",
    ...(items.length > 0
      ? ['<footer><section role="doc-endnotes"><ol>', ...items, "</ol></section></footer>"]
      : []),
    "</html>\n",
  ].join("\n");
}

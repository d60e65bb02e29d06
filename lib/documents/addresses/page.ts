import { extname } from "node:path";
import { Defuddle } from "defuddle/node";
import { DomUtils, parseDocument } from "htmlparser2";
import { parseHTML } from "linkedom";
import { decodeText } from "../encoding.js";
import { descendants, limitDepth, removeUnseen } from "../formats/html-visibility.js";
import { readFile } from "../read-file.js";
import { type ReadFile, type ReadOptions, type Served, UnreadableFileError } from "../reader.js";

/** An address need not end as its file's name would, so the server's word for these formats counts. */
const EXTENSIONS: Partial<Record<string, string>> = {
  "text/html": ".html",
  "application/xhtml+xml": ".html",
  "text/markdown": ".md",
  "text/csv": ".csv",
  "text/tab-separated-values": ".tsv",
  "text/vtt": ".vtt",
};

/** It fetches nothing, and removes no sentence for its wording. */
const EXTRACTION = { useAsync: false, removeContentPatterns: false, standardize: false };

/** Reads what an address served: of a web page its article, and any other file whole. */
export async function readServed(
  name: string,
  bytes: Uint8Array,
  { type, charset }: Served,
  options: ReadOptions,
): Promise<ReadFile> {
  const extension = EXTENSIONS[type] ?? (type === "text/plain" ? extname(name) : undefined);
  const text = extension === undefined ? undefined : decodeText(bytes, charset);
  if (text === undefined) return readFile(name, bytes, options);
  // The byte-order mark overrules any `<meta>` that is left in the text.
  const readText = (content: string): Promise<ReadFile> =>
    readFile(`page${extension}`, Buffer.from(`\uFEFF${content}`), options);
  if (extension !== ".html") return readText(text);
  const { html, ...about } = await articleOf(text);
  return { ...(await readText(html)), ...about };
}

async function articleOf(html: string): Promise<Pick<ReadFile, "title" | "publishedOn"> & { html: string }> {
  const { document } = parseHTML(visiblePage(html));
  const title = document.querySelector("head > title");
  const { content, published, wordCount } = await Defuddle(document, undefined, EXTRACTION);
  if (wordCount === 0) {
    throw new UnreadableFileError(
      "The page has no text until its scripts run. Print it to PDF from your browser, and add the file.",
    );
  }
  return {
    html: (title?.outerHTML ?? "") + content,
    title: title?.textContent?.trim() || undefined,
    publishedOn: /^\d{4}-\d\d-\d\d/.exec(published)?.[0],
  };
}

/** The article comes without styles, so what they hide or strike out must go first. */
function visiblePage(html: string): string {
  const page = parseDocument(html);
  limitDepth(page);
  const elements = descendants(page);
  const about = elements.filter(
    ({ name, attribs }) => name === "title" || name === "meta" || attribs.type === "application/ld+json",
  );
  removeUnseen(page, DomUtils.textContent(elements.filter(({ name }) => name === "style")));
  // A page may leave these three out or repeat them, and linkedom needs each once.
  for (const element of elements) if (/^(?:html|head|body)$/.test(element.name)) element.name = "div";
  return `<html><head>${DomUtils.getOuterHTML(about)}</head><body>${DomUtils.getOuterHTML(page)}</body></html>`;
}

import { refusals } from "./refusals.js";

export type TextFormat = "HTML" | "Markdown" | "CSV" | "text";

const EXTENSIONS: [TextFormat, string[]][] = [
  ["HTML", ["html", "htm", "xhtml"]],
  ["Markdown", ["md", "markdown", "mdown", "mkd", "mdx"]],
  ["CSV", ["csv", "tsv", "tab"]],
];
const NEVER_TEXT = ["pdf", "docx", "doc", "xlsx", "pptx", "odt", "zip", "png", "jpg", "jpeg"];
const HEAD_LENGTH = 1_024;

export function isPdf(extension: string, bytes: Buffer): boolean {
  // PDF viewers forgive some bytes before the signature, but a note may also just mention it.
  const at = bytes.subarray(0, HEAD_LENGTH).indexOf("%PDF-");
  return at === 0 || (at > 0 && (extension === "pdf" || bytes.subarray(-HEAD_LENGTH).includes("%%EOF")));
}

/** A zip archive keeps its entries' names uncompressed. */
export function isDocx(bytes: Buffer): boolean {
  return (
    bytes.toString("latin1", 0, 4) === "PK\x03\x04" && /word\/document\d*\.xml/.test(bytes.toString("latin1"))
  );
}

/** What the text plainly is, or else what its name says. */
export function textFormatOf(extension: string, text: string): TextFormat {
  const head = text.slice(0, HEAD_LENGTH).trimStart();
  const markup = head.replace(/^(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?/s, "");
  if (/^<(?:!doctype html|html|head|body)[\s>]/i.test(markup)) return "HTML";
  if (/^<(?:!doctype )?svg\s/i.test(markup)) throw refusals.unsupported("an SVG image");
  if (head.startsWith("{\\rtf")) throw refusals.unsupported("an RTF document", "Save it as .docx or PDF.");
  if (/^Content-Type: multipart\/related/im.test(head) && /^MIME-Version:/im.test(head)) {
    throw refusals.unsupported("a web archive (MHTML)", "Save the page as HTML or PDF.");
  }
  if (head && NEVER_TEXT.includes(extension)) throw refusals.misnamed(extension);
  const named = EXTENSIONS.find(([, extensions]) => extensions.includes(extension))?.[0];
  return named ?? (extension === "" && /^#{1,3} \S/m.test(head) ? "Markdown" : "text");
}

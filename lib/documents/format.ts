import { extname } from "node:path";
import { fileTypeFromBuffer } from "file-type";
import { entryNames, unzip } from "./formats/zip.js";
import { refusals } from "./refusals.js";

export type BinaryFormat =
  "PDF" | "DOCX" | "ODT" | "RTF" | "XLSX" | "ODS" | "PPTX" | "EPUB" | "e-mail" | "picture";
export type TextFormat = "HTML" | "Markdown" | "CSV" | "captions" | "calendar" | "notebook" | "text";

const HEAD_LENGTH = 1_024;

/** The entry by which each format's zip archive is known. */
const ZIP_ENTRIES: [BinaryFormat, RegExp][] = [
  ["EPUB", /^META-INF\/container\.xml$/],
  ["DOCX", /^word\/document\d*\.xml$/],
  ["PPTX", /^ppt\/presentation\.xml$/],
  ["XLSX", /^xl\/workbook\.xml$/],
];

const TEXT_EXTENSIONS: [TextFormat, RegExp][] = [
  ["HTML", /^(?:html?|xhtml)$/],
  ["Markdown", /^(?:md|markdown|mdown|mkd|mdx)$/],
  ["CSV", /^(?:csv|tsv|tab)$/],
  ["notebook", /^ipynb$/],
  ["captions", /^(?:vtt|srt)$/],
];
const NEVER_TEXT = /^(?:pdf|docx|xlsx|pptx|odt|ods|epub|rtf|zip|png|jpe?g|mp3|wav|m4a)$/;

const UNSUPPORTED: [extensions: RegExp, what: string, remedy: string][] = [
  [/^do[ct]$/, "an old Word document", "Save it as .docx or PDF."],
  [/^(?:pages|mobi|azw3)$/, "a document", "Save it as .docx, EPUB or PDF."],
  [/^(?:xlsb?|numbers)$/, "a spreadsheet", "Save it as .xlsx."],
  [/^(?:pp[ts]|odp|key)$/, "a presentation", "Save it as .pptx or PDF."],
  [/^msg$/, "an Outlook message", "Save it as .eml."],
  [/^(?:zip|tar|tar\.gz|gz|bz2|xz|zst|7z|rar)$/, "an archive", "Unpack it and add its files."],
  [/^(?:bmp|heic|jp2|jxl|psd)$/, "a picture", "Save it as JPEG or PNG."],
  [/^(?:aac|aif|amr|asf|avi|wma)$/, "a recording", "Save it as MP3."],
];

/** The streams by which Office's older container tells what it holds. */
const OFFICE_STREAMS = {
  __substg1: "msg",
  WordDocument: "doc",
  Workbook: "xls",
  "PowerPoint Document": "ppt",
};

export function extensionOf(name: string): string {
  return extname(name).slice(1).toLowerCase();
}

/** The format of a file that is not simply text, told from its content. */
export async function binaryFormatOf(extension: string, bytes: Buffer): Promise<BinaryFormat | undefined> {
  const head = bytes.toString("latin1", 0, HEAD_LENGTH);
  if (head.startsWith("PK\x03\x04")) return zipFormatOf(bytes);
  if (/^\W{0,9}\{\\rtf/.test(head)) return "RTF";
  // PDF viewers forgive some bytes before the signature, but a note may also just mention it.
  const pdfAt = head.indexOf("%PDF-");
  if (pdfAt !== 0 && isEmail(extension, bytes)) return "e-mail";
  if (pdfAt === 0 || (pdfAt > 0 && (extension === "pdf" || bytes.includes("%%EOF", -HEAD_LENGTH))))
    return "PDF";
  return /^(?:a?png|jpg|gif|webp|tif|avif)$/.test(await signedExtensionOf(bytes)) ? "picture" : undefined;
}

function zipFormatOf(archive: Buffer): BinaryFormat | undefined {
  try {
    const type = unzip(archive, /^mimetype$/).get("mimetype");
    if (type?.includes("opendocument.text")) return "ODT";
    if (type?.includes("opendocument.spreadsheet")) return "ODS";
    const names = entryNames(archive);
    return ZIP_ENTRIES.find(([, entry]) => names.some((name) => entry.test(name)))?.[0];
  } catch {
    // `whyUnsupported` names a damaged archive.
    return undefined;
  }
}

/** A note may begin with "From:" too, but only mail programs write the technical headers. */
function isEmail(extension: string, bytes: Buffer): boolean {
  const [headers = ""] = bytes.toString("latin1", 0, 64 * HEAD_LENGTH).split(/\r?\n\r?\n/, 1);
  if (!/^[\xEF\xBB\xBF]*(?:From .*\r?\n)?[\w-]+:/.test(headers)) return false;
  return (
    /^(?:eml|mbox)$/.test(extension) ||
    /^(?:MIME-Version|Content-Transfer-Encoding|Message-ID):/im.test(headers)
  );
}

/** What the text plainly is, or else what its name says. */
export function textFormatOf(extension: string, text: string): TextFormat {
  const head = text.slice(0, HEAD_LENGTH).trimStart();
  const markup = head.replace(/^(?:<\?[^>]*>\s*)*(?:<!--.*?-->\s*)?/s, "");
  if (/^<(?:!doctype html|html|head|body)[\s>]/i.test(markup)) return "HTML";
  if (/^BEGIN:V(?:CALENDAR|CARD)\n/i.test(head)) return "calendar";
  if (/^(?:WEBVTT\b|\d+\n[\d:,.]+ --> )/.test(head)) return "captions";
  if (/^<(?:!doctype )?svg\s/i.test(markup))
    throw refusals.unsupported("an SVG image", "Save it as PNG or PDF.");
  if (/^<(?:office:document|w:wordDocument|pkg:package|(?:ss:)?Workbook)\s/.test(markup)) {
    throw refusals.unsupported("an office document in flat XML", "Save it as .docx, .xlsx or .pptx.");
  }
  if (head && NEVER_TEXT.test(extension)) throw refusals.misnamed(extension);
  // Programs export tables as HTML under a spreadsheet's name.
  if (/^(?:xls|doc)$/.test(extension) && /<table[\s>]/i.test(head)) return "HTML";
  const named = TEXT_EXTENSIONS.find(([, extensions]) => extensions.test(extension))?.[0];
  return named ?? (extension === "" && /^#{1,3} \S/m.test(head) ? "Markdown" : "text");
}

/** Names a file that has no reader, and says how to make it one that has. */
export async function whyUnsupported(extension: string, bytes: Buffer): Promise<Error> {
  let found = await signedExtensionOf(bytes);
  if (found === "cfb") {
    // Given "utf16le" instead, Node 20 can search for ever in a buffer that begins at an odd address.
    const holds = (stream: string): boolean => bytes.includes(Buffer.from(stream, "utf16le"));
    if (holds("EncryptedPackage")) return refusals.password();
    found = Object.entries(OFFICE_STREAMS).find(([stream]) => holds(stream))?.[1] ?? extension;
  }
  const kindOf = (name: string) => UNSUPPORTED.find(([extensions]) => extensions.test(name));
  const isUnsure = !found || found === "zip" || found === extension || extension === "xlsb";
  const named = isUnsure && kindOf(extension) ? extension : found;
  if (isUnsure && !kindOf(extension) && NEVER_TEXT.test(extension))
    return refusals.damaged(extension.toUpperCase());
  if (!named) return refusals.notUtf8();
  const [, what = "a binary file", remedy] = kindOf(named) ?? [];
  return refusals.unsupported(`${what} in .${named} format`, remedy);
}

async function signedExtensionOf(bytes: Buffer): Promise<string> {
  return (await fileTypeFromBuffer(bytes).catch(() => undefined))?.ext ?? "";
}

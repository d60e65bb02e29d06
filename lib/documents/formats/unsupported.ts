import { fileTypeFromBuffer } from "file-type";
import type { UnreadableFileError } from "../reader.js";
import { refusals } from "../refusals.js";

const KINDS = [
  { what: "an old Word document", extensions: /^do[ct]$/, remedy: "Save it as .docx or PDF." },
  { what: "a document", extensions: /^(?:odt|rtf|pages|epub|mobi)$/, remedy: "Save it as .docx or PDF." },
  { what: "a spreadsheet", extensions: /^(?:xls[xmb]?|ods|numbers)$/, remedy: "Save each sheet as CSV." },
  { what: "a presentation", extensions: /^(?:pp[ts][xm]?|odp|key)$/, remedy: "Export it as PDF." },
  {
    what: "an archive",
    extensions: /^(?:zip|tar|tar\.gz|gz|bz2|xz|zst|7z|rar)$/,
    remedy: "Unpack it and add its files.",
  },
  {
    what: "an image",
    extensions: /^(?:png|jpg|gif|webp|tif|bmp|heic|avif)$/,
    remedy: "Run OCR on it and add the result.",
  },
];

/** The streams by which Office's older container tells what it holds. */
const OFFICE_STREAMS = { WordDocument: "doc", Workbook: "xls", "PowerPoint Document": "ppt" };

/** Names a file that is neither a PDF, a DOCX nor text, and says how to make it one. */
export async function whyUnsupported(extension: string, bytes: Buffer): Promise<UnreadableFileError> {
  const found = (await fileTypeFromBuffer(bytes).catch(() => undefined))?.ext;
  if (found === "cfb") return whyOfficeUnsupported(extension, bytes);
  if (!found || found === "zip") {
    if (extension === "pdf" || extension === "docx") return refusals.damaged(extension.toUpperCase());
    if (kindOf(extension)) return unsupported(extension);
  }
  if (found) return unsupported(found);
  return refusals.notUtf8();
}

function whyOfficeUnsupported(extension: string, bytes: Buffer): UnreadableFileError {
  const holds = (stream: string): boolean => bytes.includes(stream, 0, "utf16le");
  if (holds("EncryptedPackage")) return refusals.password();
  const found = Object.entries(OFFICE_STREAMS).find(([stream]) => holds(stream))?.[1];
  return unsupported(found ?? (kindOf(extension) ? extension : "doc"));
}

function kindOf(extension: string): (typeof KINDS)[number] | undefined {
  return KINDS.find(({ extensions }) => extensions.test(extension));
}

function unsupported(extension: string): UnreadableFileError {
  const kind = kindOf(extension);
  return refusals.unsupported(`${kind?.what ?? "a binary file"} in .${extension} format`, kind?.remedy);
}

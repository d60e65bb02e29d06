import { extname } from "node:path";
import { fileTypeFromBuffer } from "file-type";
import { LIMITS } from "../contract/limits.js";
import { decodeText } from "./encoding.js";
import { type Block, sectionsOf } from "./outline.js";
import { type ReadFile, type ReadOptions, UnreadableFileError } from "./reader.js";
import { refusals } from "./refusals.js";
import { isDocx, isPdf, type TextFormat, textFormatOf } from "./sniff.js";

/** Each format's library is loaded on first use, so that a note does not wait for PDF.js. */
const TEXT_PARSERS: Record<TextFormat, () => Promise<(text: string) => Block[]>> = {
  HTML: async () => (await import("./formats/html.js")).htmlBlocks,
  Markdown: async () => (await import("./formats/markdown.js")).markdownBlocks,
  CSV: async () => (await import("./formats/csv.js")).csvBlocks,
  text: async () => (await import("./formats/plain-text.js")).plainTextBlocks,
};

/** Reads a file in this process, with no cap on time or memory. */
export async function readFile(name: string, bytes: Uint8Array, options: ReadOptions): Promise<ReadFile> {
  const extension = extname(name).slice(1).toLowerCase();
  const file = await readByFormat(
    extension,
    Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length),
    options,
  );
  const characters = file.sections.reduce((sum, { text }) => sum + text.length, 0);
  if (characters === 0) throw refusals.empty();
  if (characters > LIMITS.unpackedBytes) throw refusals.unpacksTooLarge();
  return file;
}

async function readByFormat(extension: string, bytes: Buffer, options: ReadOptions): Promise<ReadFile> {
  if (bytes.length === 0) throw refusals.empty();
  if (isPdf(extension, bytes)) {
    const { readPdf } = await import("./pdf/index.js");
    return orDamaged("PDF", () => readPdf(bytes, options));
  }
  if (
    /^(?:png|jpg|gif|webp|tif|avif)$/.test(
      (await fileTypeFromBuffer(bytes).catch(() => undefined))?.ext ?? "",
    )
  ) {
    const { readPicture } = await import("./formats/picture.js");
    return orDamaged("picture", () => readPicture(bytes, options));
  }
  if (isDocx(bytes)) {
    const { docxBlocks } = await import("./formats/docx.js");
    return unpaged(await orDamaged("DOCX", () => docxBlocks(bytes)));
  }
  const text = decodeText(bytes);
  if (text === undefined)
    throw await (await import("./formats/unsupported.js")).whyUnsupported(extension, bytes);
  const format = textFormatOf(extension, text);
  const parse = await TEXT_PARSERS[format]();
  return unpaged(await orDamaged(format, async () => parse(text)));
}

function unpaged(blocks: Block[]): ReadFile {
  return { sections: sectionsOf(blocks), pages: null, warnings: [] };
}

/** A parser that fails on these bytes will fail on them again. */
async function orDamaged<T>(format: string, parse: () => Promise<T>): Promise<T> {
  try {
    return await parse();
  } catch (error) {
    throw error instanceof UnreadableFileError
      ? error
      : Object.assign(refusals.damaged(format), { cause: error });
  }
}

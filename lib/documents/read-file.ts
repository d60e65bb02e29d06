import { audioFormat } from "../audio/format.js";
import { LIMITS } from "../contract/limits.js";
import { decodeText } from "./encoding.js";
import {
  type BinaryFormat,
  binaryFormatOf,
  extensionOf,
  type TextFormat,
  textFormatOf,
  whyUnsupported,
} from "./format.js";
import { type Block, sectionsOf } from "./outline.js";
import { type ReadFile, type ReadOptions, UnreadableFileError } from "./reader.js";
import { refusals } from "./refusals.js";

// Each format's library is loaded on first use, so that a note does not wait for PDF.js.
const BINARY_READERS: Record<BinaryFormat, (bytes: Buffer, options: ReadOptions) => Promise<ReadFile>> = {
  PDF: async (bytes, options) => (await import("./pdf/index.js")).readPdf(bytes, options),
  DOCX: async (bytes) => (await import("./formats/office.js")).readWordProcessed(bytes, "docx"),
  ODT: async (bytes) => (await import("./formats/office.js")).readWordProcessed(bytes, "odt"),
  RTF: async (bytes) => (await import("./formats/office.js")).readWordProcessed(bytes, "rtf"),
  PPTX: async (bytes) => (await import("./formats/office.js")).readSlides(bytes),
  XLSX: async (bytes) => (await import("./formats/xlsx.js")).readWorkbook(bytes),
  ODS: async (bytes) => (await import("./formats/ods.js")).readOds(bytes),
  EPUB: async (bytes) => (await import("./formats/epub.js")).readEpub(bytes),
  picture: async (bytes, options) => (await import("./formats/picture.js")).readPicture(bytes, options),
  "e-mail": async (bytes, options) =>
    (await import("./formats/email.js")).readEmail(bytes, (name, file) => readFile(name, file, options)),
};

const TEXT_READERS: Record<TextFormat, (text: string) => Promise<ReadFile>> = {
  HTML: async (text) => fileOf((await import("./formats/html.js")).htmlBlocks(text)),
  Markdown: async (text) => fileOf((await import("./formats/markdown.js")).markdownBlocks(text)),
  text: async (text) => fileOf((await import("./formats/plain-text.js")).plainTextBlocks(text)),
  CSV: async (text) => (await import("./formats/csv.js")).readCsv(text),
  calendar: async (text) => fileOf((await import("./formats/calendar.js")).calendarBlocks(text)),
  notebook: async (text) => fileOf((await import("./formats/notebook.js")).notebookBlocks(text)),
  captions: async (text) => (await import("./formats/captions.js")).readCaptions(text),
};

/** Reads a file in this process, with no cap on time or memory. */
export async function readFile(name: string, bytes: Uint8Array, options: ReadOptions): Promise<ReadFile> {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const file = await readByFormat(extensionOf(name), buffer, options);
  const characters = file.sections.reduce((sum, { text }) => sum + text.length, 0);
  if (characters === 0 && !file.clips?.length) throw refusals.empty();
  if (characters > LIMITS.unpackedBytes) throw refusals.unpacksTooLarge();
  return file;
}

async function readByFormat(extension: string, bytes: Buffer, options: ReadOptions): Promise<ReadFile> {
  if (bytes.length === 0) throw refusals.empty();
  const binary = await binaryFormatOf(extension, bytes);
  if (binary) return BINARY_READERS[binary](bytes, options).catch(blame(binary));
  const sound = audioFormat(bytes);
  if (sound)
    return (await import("./formats/recording.js")).readRecording(bytes, sound).catch(blame("audio"));
  const text = decodeText(bytes);
  if (text === undefined) throw await whyUnsupported(extension, bytes);
  const format = textFormatOf(extension, text);
  return TEXT_READERS[format](text).catch(blame(format));
}

function fileOf(blocks: Block[]): ReadFile {
  return { sections: sectionsOf(blocks), pages: null, warnings: [] };
}

/** A parser that fails on these bytes will fail on them again. */
function blame(format: string): (cause: unknown) => never {
  return (cause) => {
    throw cause instanceof UnreadableFileError ? cause : Object.assign(refusals.damaged(format), { cause });
  };
}

import type { Section } from "../contract/document.js";

export interface FileToRead {
  name: string;
  bytes: Uint8Array;
  signal: AbortSignal;
}

export interface ReadOptions {
  /** Tesseract's codes, such as "eng". */
  ocrLanguages: readonly string[];
}

export interface ReadFile {
  sections: Section[];
  /** Null for formats without pages. */
  pages: number | null;
  warnings: string[];
}

/** A file that cannot be read, however often it is tried. The message says why and what to do. */
export class UnreadableFileError extends Error {
  override readonly name = "UnreadableFileError";
}

export interface Reader {
  read(file: FileToRead): Promise<ReadFile>;
}

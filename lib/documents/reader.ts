import type { Section } from "../contract/document.js";

/** What a web server said of a file. */
export interface Served {
  type: string;
  charset?: string;
}

export interface FileToRead {
  name: string;
  bytes: Uint8Array;
  /** Set if it was fetched from an address. */
  served?: Served;
  signal: AbortSignal;
}

export interface ReadOptions {
  /** Tesseract's codes, such as "eng". */
  ocrLanguages: readonly string[];
}

/** A short audio file, cut from a recording at `seconds`. */
export interface Clip {
  seconds: number;
  bytes: Uint8Array;
  attachment?: string;
}

export interface ReadFile {
  sections: Section[];
  /** Null for formats without pages. */
  pages: number | null;
  warnings: string[];
  /** Sound that is still to be transcribed. A `Reader` returns none. */
  clips?: Clip[];
  /** Of a web page. */
  title?: string;
  /** YYYY-MM-DD, if a web page gives it. */
  publishedOn?: string;
}

/** A file that cannot be read, however often it is tried. The message says why and what to do. */
export class UnreadableFileError extends Error {
  override readonly name = "UnreadableFileError";
}

export interface Reader {
  read(file: FileToRead): Promise<ReadFile>;
}

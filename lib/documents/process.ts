// The program of the child processes that read files.
import { serve } from "../background/serve.js";
import { readFile } from "./read-file.js";
import { type FileToRead, type ReadFile, type ReadOptions, UnreadableFileError } from "./reader.js";

export type ReadTask = Omit<FileToRead, "signal"> & ReadOptions;
/** A refusal is returned, since an error loses its class on the way out of a process. */
export type ReadResult = { file: ReadFile } | { refusal: string };

// PDF.js leaves promises rejected for the broken parts of a file that it otherwise reads.
process.on("unhandledRejection", () => {});

serve(async ({ name, bytes, served, ...options }: ReadTask): Promise<ReadResult> => {
  try {
    if (!served) return { file: await readFile(name, bytes, options) };
    const { readServed } = await import("./addresses/page.js");
    return { file: await readServed(name, bytes, served, options) };
  } catch (error) {
    if (error instanceof UnreadableFileError) return { refusal: error.message };
    throw error;
  }
});

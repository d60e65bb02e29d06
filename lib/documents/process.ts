// The program of the child processes that read files.
import { serve } from "../background/serve.js";
import { readFile } from "./read-file.js";
import { type FileToRead, type ReadFile, UnreadableFileError } from "./reader.js";

export type ReadTask = Omit<FileToRead, "signal">;
/** A refusal is returned, since an error loses its class on the way out of a process. */
export type ReadResult = { file: ReadFile } | { refusal: string };

// PDF.js leaves promises rejected for the broken parts of a file that it otherwise reads.
process.on("unhandledRejection", () => {});

serve(async ({ name, bytes }: ReadTask): Promise<ReadResult> => {
  try {
    return { file: await readFile(name, bytes) };
  } catch (error) {
    if (error instanceof UnreadableFileError) return { refusal: error.message };
    throw error;
  }
});

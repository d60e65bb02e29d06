import { ProcessPool, ProcessStopped } from "../background/processes.js";
import { LIMITS } from "../contract/limits.js";
import type { Transcriber } from "../providers/transcription/transcriber.js";
import type { ReadResult, ReadTask } from "./process.js";
import { type FileToRead, type Reader, type ReadFile, UnreadableFileError } from "./reader.js";
import { refusals } from "./refusals.js";
import { withClipsHeard } from "./transcribe.js";

const DEFAULTS = { seconds: 1_800, memoryMegabytes: 1_024, ocrLanguages: ["eng"] };
const FILES_AT_ONCE = 4;

/** Reads each file in a child process, where it can neither block this one nor exhaust its memory. */
export function createReader(
  options: Partial<typeof DEFAULTS> & { transcriber?: Transcriber | null } = {},
): Reader {
  const { seconds, memoryMegabytes, ocrLanguages } = { ...DEFAULTS, ...options };
  const processes = new ProcessPool<ReadTask, ReadResult>({
    file: "lib/documents/process.js",
    // The parsers meet strangers' files, so they get no keys.
    env: {},
    maxProcesses: FILES_AT_ONCE,
    seconds,
    memoryMegabytes,
    disposable: true,
  });

  /** Only time and memory are surely the file's fault. Any other failure is worth another try. */
  function blameFile(error: unknown): never {
    if (error instanceof ProcessStopped && error.reason === "time") throw refusals.tooSlow(seconds);
    if (error instanceof ProcessStopped && error.reason === "memory")
      throw refusals.tooHungry(memoryMegabytes);
    throw error;
  }

  return {
    async read({ signal, ...task }: FileToRead): Promise<ReadFile> {
      if (task.bytes.length > LIMITS.documentBytes) throw refusals.tooLarge();
      const result = await processes.run({ ...task, ocrLanguages }, signal).catch(blameFile);
      if ("refusal" in result) throw new UnreadableFileError(result.refusal);
      return withClipsHeard(result.file, options.transcriber ?? null, signal);
    },
  };
}

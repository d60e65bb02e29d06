import pLimit from "p-limit";
import { LIMITS } from "../contract/limits.js";
import { unlessAborted } from "../providers/abort.js";
import { type ReadingCaps, ReadingProcess } from "./process/reading-process.js";
import type { FileToRead, Reader, ReadFile } from "./reader.js";
import { refusals } from "./refusals.js";

const CAPS: ReadingCaps = { seconds: 300, memoryMegabytes: 1_024 };
const FILES_AT_ONCE = 4;

/** Reads each file in a child process, where it can neither block this one nor exhaust its memory. */
export function createReader(caps: Partial<ReadingCaps> = {}): Reader {
  const inTurn = pLimit(FILES_AT_ONCE);
  let processes: ReadingProcess[] = [];

  function freeProcess(): ReadingProcess {
    processes = processes.filter(({ state }) => state !== "ended");
    const idle = processes.find(({ state }) => state === "idle");
    if (idle) return idle;
    const started = new ReadingProcess({ ...CAPS, ...caps });
    processes.push(started);
    return started;
  }

  return {
    async read(file: FileToRead): Promise<ReadFile> {
      file.signal.throwIfAborted();
      if (file.bytes.length > LIMITS.documentBytes) throw refusals.tooLarge();
      const reading = inTurn(() => {
        file.signal.throwIfAborted();
        return freeProcess().read(file);
      });
      return unlessAborted(reading, file.signal);
    },
  };
}

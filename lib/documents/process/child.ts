import { Worker } from "node:worker_threads";
import { readFile } from "../read-file.js";
import { UnreadableFileError } from "../reader.js";
import type { ReadReply, ReadRequest } from "./messages.js";

const [parentPid, memoryMegabytes] = process.argv.slice(2).map(Number);
new Worker(new URL("./watchdog.js", import.meta.url), { workerData: { parentPid, memoryMegabytes } }).unref();

// PDF.js leaves promises rejected for the broken parts of a file that it otherwise reads.
process.on("unhandledRejection", () => {});

process.on("message", ({ name, bytes }: ReadRequest) => {
  readFile(name, bytes).then(
    (file) => reply({ file, memoryBytes: process.memoryUsage.rss() }),
    (error: unknown) => {
      if (!(error instanceof UnreadableFileError)) crash(error);
      reply({ refusal: error.message, memoryBytes: process.memoryUsage.rss() });
    },
  );
});

function reply(message: ReadReply): void {
  process.send?.(message);
}

function crash(error: unknown): never {
  console.error(error);
  process.exit(1);
}

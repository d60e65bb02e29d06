import { type ChildProcess, fork } from "node:child_process";
import type { Socket } from "node:net";
import { builtFile } from "../../package.js";
import { type FileToRead, type ReadFile, UnreadableFileError } from "../reader.js";
import { refusals } from "../refusals.js";
import { OUT_OF_MEMORY, type ReadReply, type ReadRequest } from "./messages.js";

export interface ReadingCaps {
  seconds: number;
  /** All of the process's memory: what a file unpacks to lies outside the heap. */
  memoryMegabytes: number;
}

const CHILD = builtFile("lib/documents/process/child.js");
/** Files come in batches, so a process waits a little for the next, unless it has grown large. */
const IDLE_MS = 10_000;
const REUSABLE_BYTES = 200 * 1024 * 1024;

/** A child process that reads one file at a time. While idle, it does not keep its parent alive. */
export class ReadingProcess {
  state: "idle" | "reading" | "ended" = "idle";
  private readonly child: ChildProcess;
  private pending?: { resolve(reply: ReadReply): void; reject(reason: unknown): void };
  private idleTimer?: NodeJS.Timeout;
  private lastWords = "";

  constructor(private readonly caps: ReadingCaps) {
    this.child = fork(CHILD, [String(process.pid), String(caps.memoryMegabytes)], {
      // The parsers meet strangers' files, so they get no keys.
      env: {},
      execArgv: [`--max-old-space-size=${Math.floor(caps.memoryMegabytes * 0.75)}`],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    this.child.stderr?.on("data", (chunk: Buffer) => {
      this.lastWords = (this.lastWords + chunk).slice(-8_000);
    });
    this.child.on("message", (reply: ReadReply) => this.pending?.resolve(reply));
    this.child.on("error", (error) => this.end(error));
    this.child.on("close", (code, signal) => this.end(this.causeOfDeath(signal ?? code)));
    this.child.unref();
    this.child.channel?.unref();
    (this.child.stderr as Socket | null)?.unref();
  }

  async read({ name, bytes, signal }: FileToRead): Promise<ReadFile> {
    const { seconds } = this.caps;
    const deadline = setTimeout(() => this.end(refusals.tooSlow(seconds)), seconds * 1_000);
    const abort = (): void => this.end(signal.reason);
    signal.addEventListener("abort", abort);
    try {
      const reply = await this.ask({ name, bytes });
      if (reply.memoryBytes < REUSABLE_BYTES) this.rest();
      else this.end();
      if ("refusal" in reply) throw new UnreadableFileError(reply.refusal);
      return reply.file;
    } finally {
      this.pending = undefined;
      clearTimeout(deadline);
      signal.removeEventListener("abort", abort);
    }
  }

  private ask(request: ReadRequest): Promise<ReadReply> {
    this.state = "reading";
    clearTimeout(this.idleTimer);
    return new Promise((resolve, reject) => {
      this.pending = { resolve, reject };
      // Sending fails only when the child has died, and "close" then tells why.
      this.child.send(request, () => {});
    });
  }

  private rest(): void {
    if (this.state === "ended") return;
    this.state = "idle";
    this.idleTimer = setTimeout(() => this.end(), IDLE_MS).unref();
  }

  private end(reason?: unknown): void {
    this.state = "ended";
    this.child.kill("SIGKILL");
    this.pending?.reject(reason);
  }

  /** Only a lack of memory is surely the file's fault. Any other death is worth another try. */
  private causeOfDeath(status: string | number | null): Error {
    if (this.lastWords.includes(OUT_OF_MEMORY)) return refusals.tooHungry(this.caps.memoryMegabytes);
    return new Error(`The process that reads files stopped (${status}).`, { cause: this.lastWords });
  }
}

import { type ChildProcess, fork } from "node:child_process";
import type { Socket } from "node:net";
import pLimit, { type LimitFunction } from "p-limit";
import { builtFile } from "../package.js";
import { unlessAborted } from "./abort.js";
import type { Reply } from "./serve.js";

export interface ProcessPoolOptions {
  /** A path in `dist/`, of a program that calls `serve`. */
  file: string;
  /** The whole of a process's environment. */
  env: NodeJS.ProcessEnv;
  maxProcesses: number;
  /** For one task. */
  seconds: number;
  /** For all of a process's memory, in the heap and outside it. */
  memoryMegabytes?: number;
  /** Set where a process is cheap to start: it then ends once idle or grown large, and on an abort. */
  disposable?: boolean;
}

/** A process ended in the middle of a task. */
export class ProcessStopped extends Error {
  override readonly name = "ProcessStopped";

  constructor(
    readonly reason: "time" | "memory" | "crash",
    /** Its signal or exit code. */
    readonly status: string,
    standardError: string,
  ) {
    super(`The process stopped (${status}).`, { cause: standardError });
  }
}

/** Tasks come in batches, so a disposable process waits a little for the next, unless it has grown large. */
const IDLE_MS = 10_000;
const REUSABLE_BYTES = 200 * 1024 * 1024;
const HEAP_SHARE = 0.75;
const KEPT_ERROR_CHARACTERS = 8_000;
/** On standard error, from the watchdog or from V8. */
const OUT_OF_MEMORY = "out of memory";

/**
 * Child processes for work that may crash, hang or exhaust memory: native code, and parsers of strangers' files.
 * Each takes one task at a time, first come first served. They start when needed, and again after a crash.
 */
export class ProcessPool<Task, Result> {
  readonly #inTurn: LimitFunction;
  readonly #children = new Set<Child<Result>>();
  #closed = false;

  constructor(private readonly options: ProcessPoolOptions) {
    this.#inTurn = pLimit(options.maxProcesses);
  }

  /** Rejects with `ProcessStopped`, with the signal's reason, or with the message that the task threw. */
  run(task: Task, signal: AbortSignal = new AbortController().signal): Promise<Result> {
    const running = this.#inTurn(async () => {
      signal.throwIfAborted();
      if (this.#closed) throw new ProcessStopped("crash", "closed", "");
      const child = [...this.#children].find(({ isIdle }) => isIdle) ?? this.#start();
      const reply = await child.run(task, signal);
      if ("error" in reply) throw new Error(reply.error.message, { cause: reply.error.stack });
      return reply.result;
    });
    return unlessAborted(running, signal);
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#children].map((child) => child.kill()));
  }

  #start(): Child<Result> {
    const child = new Child<Result>(this.options);
    this.#children.add(child);
    void child.ended.then(() => this.#children.delete(child));
    return child;
  }
}

/** Only a task's deadline keeps the parent alive: an idle child never does. */
class Child<Result> {
  isIdle = true;
  readonly ended: Promise<void>;
  readonly #process: ChildProcess;
  #pending?: { resolve(reply: Reply<Result>): void; reject(error: ProcessStopped): void };
  #timer?: NodeJS.Timeout;
  #timedOut = false;
  #standardError = "";

  constructor(private readonly options: ProcessPoolOptions) {
    const { file, env, memoryMegabytes } = options;
    this.#process = fork(builtFile(file), [String(process.pid), String(memoryMegabytes ?? 0)], {
      env,
      execArgv: memoryMegabytes ? [`--max-old-space-size=${Math.floor(memoryMegabytes * HEAP_SHARE)}`] : [],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    this.#process.on("message", (reply: Reply<Result>) => this.#pending?.resolve(reply));
    this.#process.stderr?.on("data", (chunk: Buffer) => {
      this.#standardError = (this.#standardError + chunk).slice(-KEPT_ERROR_CHARACTERS);
    });
    this.ended = new Promise<string>((resolve) => {
      this.#process.on("error", ({ message }) => resolve(message));
      this.#process.on("close", (code, signal) => resolve(signal ?? `exit code ${code}`));
    }).then((status) => this.#onEnd(status));
    this.#process.unref();
    this.#process.channel?.unref();
    (this.#process.stderr as Socket | null)?.unref();
  }

  async run(task: unknown, signal: AbortSignal): Promise<Reply<Result>> {
    const { seconds, disposable } = this.options;
    const kill = (): void => void this.kill();
    this.isIdle = false;
    this.#setTimer(seconds * 1_000, () => {
      this.#timedOut = true;
      kill();
    });
    if (disposable) signal.addEventListener("abort", kill);
    const reply = await new Promise<Reply<Result>>((resolve, reject) => {
      this.#pending = { resolve, reject };
      // Sending fails only when the child has died, and its end then tells why.
      this.#process.send({ task }, () => {});
    }).finally(() => signal.removeEventListener("abort", kill));
    clearTimeout(this.#timer);
    this.isIdle = !this.#process.killed;
    if (disposable && reply.memoryBytes > REUSABLE_BYTES) kill();
    else if (disposable) this.#setTimer(IDLE_MS, kill).unref();
    return reply;
  }

  kill(): Promise<void> {
    this.isIdle = false;
    // Whoever awaits the end must be kept alive until it comes.
    this.#process.ref();
    (this.#process.stderr as Socket | null)?.ref();
    this.#process.kill("SIGKILL");
    return this.ended;
  }

  #setTimer(ms: number, action: () => void): NodeJS.Timeout {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
    return this.#timer;
  }

  #onEnd(status: string): void {
    this.isIdle = false;
    clearTimeout(this.#timer);
    const reason = this.#timedOut ? "time" : this.#standardError.includes(OUT_OF_MEMORY) ? "memory" : "crash";
    this.#pending?.reject(new ProcessStopped(reason, status, this.#standardError));
  }
}

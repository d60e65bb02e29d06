import { createInterface, type Interface } from "node:readline";
import { Writable } from "node:stream";
import { Look } from "./look.js";
import { oneLine } from "./safe.js";

/** Reads lines. What is typed between prompts is kept for the next one, and not echoed over the output. */
export class Prompt {
  readonly #readline: Interface;
  readonly #terminal = Boolean(process.stdin.isTTY && process.stderr.isTTY);
  readonly #signal: AbortSignal;
  readonly #typedAhead: string[] = [];
  #answer: ((line: string | null) => void) | null = null;
  #closed = false;
  #interrupt: (() => void) | null = null;

  /** `signal` closes it. */
  constructor(signal: AbortSignal) {
    this.#signal = signal;
    const echo = new Writable({
      write: (chunk, _encoding, done) => {
        if (this.#answer) process.stderr.write(chunk);
        done();
      },
    });
    const output = Object.defineProperty(echo, "columns", { get: () => process.stderr.columns || undefined });
    this.#readline = createInterface({ input: process.stdin, output, terminal: this.#terminal, signal })
      .on("line", (line) => (this.#answer ? this.#give(line) : this.#typedAhead.push(line)))
      .on("SIGINT", () => this.#onControlC())
      .on("SIGCONT", () => this.#readline.prompt(true))
      .on("close", () => {
        this.#closed = true;
        if (this.#answer && this.#terminal) process.stderr.write("\n");
        this.#give(null);
      });
  }

  /** The next line; null once the input has ended or the user has left. */
  async read(label: string): Promise<string | null> {
    const painted = Look.of(process.stderr).paint(["bold", "cyan"], label);
    const typed = this.#typedAhead.shift();
    if (typed !== undefined) {
      process.stderr.write(`${painted}${oneLine(typed)}\n`);
      return typed;
    }
    if (this.#closed) return null;
    return new Promise((resolve) => {
      this.#answer = resolve;
      this.#readline.setPrompt(painted);
      this.#readline.prompt(true);
    });
  }

  /** Runs work that one Ctrl-C aborts. A second one leaves. */
  async interruptible(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const controller = new AbortController();
    this.#interrupt = () => (controller.signal.aborted ? this.close() : controller.abort());
    const signal = AbortSignal.any([controller.signal, this.#signal]);
    try {
      await work(signal);
    } catch (error) {
      if (error !== signal.reason) throw error;
    } finally {
      this.#interrupt = null;
    }
  }

  /** Leaves the terminal to another program while `work` runs. */
  async paused<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#readline.pause();
    if (this.#terminal) process.stdin.setRawMode(false);
    try {
      return await work();
    } finally {
      if (this.#terminal && !this.#closed) process.stdin.setRawMode(true);
    }
  }

  close(): void {
    this.#typedAhead.length = 0;
    this.#readline.close();
  }

  #onControlC(): void {
    this.#typedAhead.length = 0;
    if (this.#interrupt) {
      this.#interrupt();
    } else if (this.#readline.line) {
      this.#readline.write(null, { ctrl: true, name: "e" });
      this.#readline.write(null, { ctrl: true, name: "u" });
    } else {
      this.close();
    }
  }

  #give(line: string | null): void {
    if (line !== null && !this.#terminal) process.stderr.write(`${oneLine(line)}\n`);
    this.#answer?.(line);
    this.#answer = null;
  }
}

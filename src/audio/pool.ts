import { availableParallelism } from "node:os";
import { Piscina } from "piscina";

/** One thread encodes over fifty times faster than anyone speaks, and each costs memory. */
const MOST_THREADS = 2;

/** Threads that run a file of `threads/`. They start when needed, and never keep the process alive. */
export function threadPool<Task, Result>(file: string, idleTimeout: number): Piscina<Task, Result> {
  return new Piscina({
    filename: new URL(`../../dist/audio/threads/${file}`, import.meta.url).href,
    minThreads: 0,
    maxThreads: Math.min(MOST_THREADS, availableParallelism()),
    // The files are plain JavaScript, and a loader that the parent runs under would only slow their start.
    execArgv: [],
    idleTimeout,
  });
}

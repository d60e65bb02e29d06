import { availableParallelism } from "node:os";
import { Piscina } from "piscina";

/** Threads that run a file of `threads/`. They start when needed, and never keep the process alive. */
export function threadPool<Task, Result>(file: string, idleTimeout: number): Piscina<Task, Result> {
  return new Piscina({
    filename: new URL(`../../dist/audio/threads/${file}`, import.meta.url).href,
    minThreads: 0,
    maxThreads: Math.min(4, availableParallelism()),
    idleTimeout,
  });
}

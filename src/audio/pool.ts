import { Piscina } from "piscina";

export interface PoolOptions {
  maxThreads: number;
  idleTimeout: number;
  workerData?: unknown;
}

/** Threads that run a file of `threads/`. They start when needed, and never keep the process alive. */
export function threadPool<Task, Result>(file: string, options: PoolOptions): Piscina<Task, Result> {
  return new Piscina({
    ...options,
    filename: new URL(`../../dist/audio/threads/${file}`, import.meta.url).href,
    minThreads: 0,
    // The files are plain JavaScript, and a loader that the parent runs under would only slow their start.
    execArgv: [],
  });
}

import { Piscina } from "piscina";
import { builtFile } from "../package.js";

export interface PoolOptions {
  maxThreads: number;
  idleTimeout: number;
  workerData?: unknown;
}

/** Threads that run a file of `threads/`. They start when needed, and never keep the process alive. */
export function threadPool<Task, Result>(file: string, options: PoolOptions): Piscina<Task, Result> {
  return new Piscina({
    ...options,
    filename: builtFile(`lib/audio/threads/${file}`),
    minThreads: 0,
    // The files are plain JavaScript, and a loader that the parent runs under would only slow their start.
    execArgv: [],
  });
}

import { Piscina } from "piscina";
import { builtFile } from "../package.js";

export interface ThreadPoolOptions {
  maxThreads: number;
  idleTimeout: number;
  workerData?: unknown;
}

/**
 * Threads that run the default export of `file`, a path in `dist/`, for heavy work in our own code.
 * They start when needed, and never keep the process alive. Work that may crash needs a `ProcessPool`.
 */
export function threadPool<Task, Result>(file: string, options: ThreadPoolOptions): Piscina<Task, Result> {
  return new Piscina({
    ...options,
    filename: builtFile(file),
    minThreads: 0,
    // The files are plain JavaScript, and a loader that the parent runs under would only slow their start.
    execArgv: [],
  });
}

// Ends a child process that has lost its parent or passed its memory cap.
// It runs on its own thread, because a parser may never hand the main one back.
import { writeSync } from "node:fs";
import { workerData } from "node:worker_threads";

const { parentPid, memoryMegabytes } = workerData as { parentPid: number; memoryMegabytes: number };
const STANDARD_ERROR = 2;

setInterval(() => {
  if (process.ppid !== parentPid) process.kill(process.pid, "SIGKILL");
  if (process.memoryUsage.rss() > memoryMegabytes * 1024 * 1024) {
    writeSync(STANDARD_ERROR, "out of memory");
    process.kill(process.pid, "SIGKILL");
  }
}, 25);

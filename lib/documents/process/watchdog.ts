// Runs on its own thread, because a parser may never hand the main one back.
import { writeSync } from "node:fs";
import { workerData } from "node:worker_threads";
import { OUT_OF_MEMORY } from "./messages.js";

const { parentPid, memoryMegabytes } = workerData as { parentPid: number; memoryMegabytes: number };
const STANDARD_ERROR = 2;

setInterval(() => {
  if (process.ppid !== parentPid) process.kill(process.pid, "SIGKILL");
  if (process.memoryUsage.rss() > memoryMegabytes * 1024 * 1024) {
    writeSync(STANDARD_ERROR, OUT_OF_MEMORY);
    process.kill(process.pid, "SIGKILL");
  }
}, 25);

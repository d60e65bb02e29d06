import { execFile } from "node:child_process";
import { promisify } from "node:util";

export interface ReadingProcess {
  pid: number;
  parent: number;
  megabytes: number;
}

/** The live processes that read files, as `ps` sees them. */
export async function readingProcesses(): Promise<ReadingProcess[]> {
  const { stdout } = await promisify(execFile)("ps", ["-A", "-ww", "-o", "pid=,ppid=,rss=,args="]);
  return stdout
    .split("\n")
    .filter((line) => line.includes("documents/process.js"))
    .map((line) => {
      const [pid = 0, parent = 0, kilobytes = 0] = line.trim().split(/\s+/).map(Number);
      return { pid, parent, megabytes: kilobytes / 1024 };
    });
}

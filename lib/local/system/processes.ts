import { spawnSync } from "node:child_process";
import { setTimeout as delay } from "node:timers/promises";
import { hasCode, readText } from "./files.js";

/** One process for all time: a pid is used again, but never with the same start. */
export interface ProcessIdentity {
  pid: number;
  started: string;
}

const POLL_MS = 20;
const GRACE_MS = 15_000;

export function identify(pid: number): ProcessIdentity {
  return { pid, started: startOf(pid) };
}

export function isRunning({ pid, started }: ProcessIdentity): boolean {
  return started !== "" && startOf(pid) === started;
}

/** Asks a process to end, and kills it if it will not. A later owner of its pid is left alone. */
export async function endProcess(target: ProcessIdentity, request: NodeJS.Signals): Promise<void> {
  for (const signal of [request, "SIGKILL"]) {
    if (!isRunning(target)) return;
    try {
      process.kill(target.pid, signal);
    } catch (error) {
      if (!hasCode(error, "ESRCH")) throw error;
    }
    const deadline = Date.now() + GRACE_MS;
    while (isRunning(target) && Date.now() < deadline) await delay(POLL_MS);
  }
}

/** When a process began. Empty once it has ended, even if its parent has yet to collect it. */
function startOf(pid: number): string {
  const { state, start } = process.platform === "linux" ? readProc(pid) : askPs(pid);
  return state === "" || state.startsWith("Z") ? "" : start;
}

function readProc(pid: number): { state: string; start: string } {
  const stat = readText(`/proc/${pid}/stat`);
  // The fields follow the program's name, which may itself hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  const boot = readText("/proc/sys/kernel/random/boot_id").trim();
  return { state: fields[0] ?? "", start: `${boot}+${fields[19]}` };
}

function askPs(pid: number): { state: string; start: string } {
  const { stdout, error } = spawnSync("/bin/ps", ["-o", "state=,lstart=", "-p", String(pid)], {
    encoding: "utf8",
    env: { LC_ALL: "C", TZ: "UTC" },
  });
  if (error) throw error;
  const [state = "", ...start] = stdout.trim().split(/\s+/);
  return { state, start: start.join(" ") };
}

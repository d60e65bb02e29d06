import { spawn } from "node:child_process";
import { closeSync, existsSync, openSync, renameSync, rmSync } from "node:fs";
import { identify, type ProcessIdentity } from "../system/processes.js";
import type { Account } from "../system/user.js";

/** How to start a server. It is kept on disk, so that any process can start the same one again. */
export interface Launch {
  program: string;
  args: string[];
  env: Record<string, string>;
  /** The folder of the server's data. It is also open in the server as descriptor 3. */
  folder: string;
  account?: Account;
  /** Removed before a start: it may name a pid that now belongs to another program. */
  pidFile?: string;
  stopSignal: NodeJS.Signals;
  port: number;
  uiPort?: number;
}

/** Starts a server that outlives this process, with a new log. The log before it is kept. */
export function launchServer(launch: Launch, logFile: string): ProcessIdentity {
  if (launch.pidFile) rmSync(launch.pidFile, { force: true });
  if (existsSync(logFile)) renameSync(logFile, `${logFile}.old`);
  const folder = openSync(launch.folder, "r");
  const log = openSync(logFile, "a", 0o600);
  try {
    const child = spawn(launch.program, launch.args, {
      ...launch.account,
      cwd: "/",
      // None of our own environment: it holds keys, and variables that would redirect the server.
      env: launch.env,
      stdio: ["ignore", log, log, folder],
      // Ctrl-C must not reach a server while the worker drains, or while another process uses it.
      detached: true,
    });
    child.on("error", () => {}).unref();
    if (child.pid === undefined) throw new Error(`${launch.program} cannot be run.`);
    return identify(child.pid);
  } finally {
    closeSync(log);
    closeSync(folder);
  }
}

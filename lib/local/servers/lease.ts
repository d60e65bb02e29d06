import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { builtFile } from "../../package.js";
import type { Report } from "../programs/cache.js";
import { type RunningServer, type ServerKind, type ServerName, SharedServer } from "./shared-server.js";

const WATCH_MS = 500;
const LONGEST_PAUSE_MS = 8_000;
const AFTER_CRASH = builtFile("lib/local/servers/after-crash.js");

/** One caller's use of a home's servers: it keeps them alive, and gives them up however it ends. */
export class ServerLease {
  readonly #id = randomUUID();
  readonly #home: string;
  readonly #report: Report;
  readonly #crashGuard: ChildProcess;
  readonly #servers: SharedServer[] = [];
  readonly #watches: Promise<void>[] = [];
  readonly #ending = new AbortController();

  constructor(home: string, report: Report) {
    this.#home = home;
    this.#report = report;
    this.#crashGuard = startCrashGuard(home, this.#id);
  }

  async use(name: ServerName, kind: ServerKind, usualPorts: boolean): Promise<RunningServer> {
    const server = new SharedServer(this.#home, name);
    this.#servers.push(server);
    const running = await server.join(this.#id, kind, usualPorts);
    this.#reportMovedPorts(server, running);
    this.#watches.push(this.#watch(server));
    return running;
  }

  async end(): Promise<void> {
    this.#ending.abort();
    await Promise.all(this.#watches);
    await Promise.all(this.#servers.map((server) => server.leave(this.#id)));
    this.#crashGuard.kill();
  }

  #reportMovedPorts(server: SharedServer, { launch }: RunningServer): void {
    for (const role of ["port", "uiPort"] as const) {
      const own = server.ownPorts()?.[role][0];
      if (own === launch[role]) continue;
      const name = role === "port" ? server.name : `${server.name}'s Web UI`;
      this.#report(`${name} is on port ${launch[role]} for this run: its own, ${own}, was taken.`);
    }
  }

  async #watch(server: SharedServer): Promise<void> {
    let pause = WATCH_MS;
    while (await delay(pause, true, { signal: this.#ending.signal, ref: false }).catch(() => false)) {
      const trouble = await server.revive().then(
        (revived) => (revived ? "was started again" : null),
        (error: Error) => `cannot be started again: ${error.message}`,
      );
      if (trouble) this.#report(`${server.name} stopped, and ${trouble}`);
      // A server that keeps dying, say of a full disk, is tried less and less often.
      pause = trouble ? Math.min(pause * 2, LONGEST_PAUSE_MS) : WATCH_MS;
    }
  }
}

/** A shell that sleeps on a pipe from this process. The pipe closes even on `kill -9`; it then cleans up. */
function startCrashGuard(home: string, lease: string): ChildProcess {
  const guard = spawn(
    "/bin/sh",
    ["-c", 'read -r _; exec "$@"', "sh", process.execPath, AFTER_CRASH, home, lease],
    {
      cwd: "/",
      env: {},
      stdio: ["pipe", "ignore", "ignore"],
      detached: true,
    },
  );
  guard.unref();
  return guard;
}

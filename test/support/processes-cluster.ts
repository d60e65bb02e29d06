import { mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { Soundcheck } from "../../client/index.js";
import { findLocalServices, startLocalServices } from "../../lib/local/index.js";
import { withLock } from "../../lib/local/system/lock.js";
import { RoleProcess } from "./processes.js";

export type Cluster = Awaited<ReturnType<typeof startCluster>>;
export type Server = "temporal" | "postgres";

const READY_TIMEOUT_MS = 120_000;

/** Workers and APIs as real processes, on a Temporal and a Postgres that nothing else uses. */
export async function startCluster(size: number, given: Record<string, string>) {
  const home = await realpath(await mkdtemp(join(tmpdir(), "soundcheck-cluster-")));
  const options = { home, namespace: "default", retentionDays: 1, usualPorts: false, report: () => {} };
  const services = await startLocalServices(options);
  const env = { TEMPORAL_ADDRESS: services.temporalAddress, DATABASE_URL: services.databaseUrl, ...given };
  const startAll = (role: "worker" | "api") =>
    Promise.all(Array.from({ length: size }, () => RoleProcess.start(role, env)));
  const [workers, apis] = await Promise.all([startAll("worker"), startAll("api")]);

  let requests = 0;
  /** A load balancer with no health check: each request goes to the next API, dead or alive. */
  const balanced: typeof fetch = (url, init) =>
    fetch(String(url).replace(apis[0].url, apis[requests++ % size].url), init);

  async function kill(servers: Server[], meanwhile: () => Promise<unknown>): Promise<void> {
    const running = await findLocalServices(home);
    if (!running) throw new Error("A server is down that was not killed.");
    // Whoever would revive a server needs its lock first.
    const killFrom = ([server, ...rest]: Server[]): Promise<unknown> =>
      server
        ? withLock(join(home, "run", server, "lock"), () => {
            process.kill(running.pids[server], "SIGKILL");
            return killFrom(rest);
          })
        : meanwhile();
    await killFrom(servers);
  }

  return {
    workers,
    apis,
    env,
    client: new Soundcheck({ url: apis[0].url, fetch: balanced }),

    /** `kill -9`. The server is started again once `meanwhile` has ended. */
    killServer: (server: Server, meanwhile: () => Promise<unknown>) => kill([server], meanwhile),

    /** `kill -9` of every process. Once `meanwhile` has ended, all are started again. */
    async restartEverything(meanwhile: () => unknown): Promise<void> {
      const roles = [...workers, ...apis];
      await Promise.all(roles.map((role) => role.kill()));
      await kill(["temporal", "postgres"], async () => meanwhile());
      await (await startLocalServices(options)).stop();
      await Promise.all(roles.map((role) => role.start()));
    },

    /** Waits until an API that is alive reaches Postgres, Temporal and a worker. */
    async ready(): Promise<void> {
      const deadline = Date.now() + READY_TIMEOUT_MS;
      while (!(await balanced(`${apis[0].url}/readyz`).catch(() => null))?.ok) {
        if (Date.now() > deadline) throw new Error("The servers did not come back.");
        await delay(100);
      }
    },

    async stop(): Promise<void> {
      await Promise.all([...workers, ...apis].map((role) => role.kill()));
      await services.stop();
      await rm(home, { recursive: true, force: true });
    },
  };
}

import { randomBytes } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { mkdtemp, open, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Report } from "../programs/cache.js";
import { ensurePostgres } from "../programs/postgres.js";
import { namesIn, readText } from "../system/files.js";
import { freePort, LOOPBACK } from "../system/ports.js";
import { run } from "../system/run.js";
import { type Account, postgresAccount } from "../system/user.js";
import type { Launch } from "./launch.js";
import type { ServerKind } from "./shared-server.js";

const USER = "soundcheck";
const UNFINISHED = "postgres-unfinished-";
const ENV = { LC_ALL: "C", PATH: "/usr/bin:/bin" };
// The plain C locale would fold the case of ASCII letters only.
const LOCALE = process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8";

export function postgresServer(home: string, report: Report): ServerKind {
  const folder = join(home, "postgres");
  const pidFile = join(folder, "data", "postmaster.pid");
  return {
    usualPorts: { port: [5432], uiPort: [] },
    async prepare(choices) {
      const account = await postgresAccount();
      const major = Number(readText(join(folder, "data", "PG_VERSION"))) || undefined;
      const bin = await ensurePostgres({ major, account, report });
      if (!existsSync(folder)) await createCluster(home, bin, account);
      await handOver(folder, account);
      const port = await freePort(...choices.port);
      const settings = {
        listen_addresses: LOOPBACK,
        port,
        unix_socket_directories: "",
        max_connections: 200,
      };
      return {
        program: join(bin, "postgres"),
        args: [
          ...["-D", join(asSeenBy(account, folder), "data")],
          ...Object.entries(settings).map(([name, value]) => `--${name}=${value}`),
        ],
        env: ENV,
        folder,
        account,
        pidFile,
        // A fast shutdown, which does not wait for clients to leave.
        stopSignal: "SIGINT",
        port,
      };
    },
    isReady: async () => /^ready\b/m.test(readText(pidFile)),
  };
}

export function databaseUrlOf({ folder, port }: Launch): string {
  const password = encodeURIComponent(readText(join(folder, "password")).trim());
  return `postgres://${USER}:${password}@${LOOPBACK}:${port}/postgres`;
}

/** The data and its password appear together or not at all, so a first start can be interrupted. */
async function createCluster(home: string, bin: string, account: Account | undefined): Promise<void> {
  for (const name of namesIn(home).filter((name) => name.startsWith(UNFINISHED))) {
    await rm(join(home, name), { recursive: true, force: true, maxRetries: 5 });
  }
  const folder = await mkdtemp(join(home, UNFINISHED));
  await writeFile(join(folder, "password"), randomBytes(24).toString("hex"), { mode: 0o600, flush: true });
  await handOver(folder, account);

  const seen = asSeenBy(account, folder);
  const args = [
    ...[`--pgdata=${join(seen, "data")}`, "--encoding=UTF8", `--locale=${LOCALE}`, "--lc-messages=C"],
    ...[`--username=${USER}`, `--pwfile=${join(seen, "password")}`, "--auth=scram-sha-256"],
  ];
  const handle = await open(folder);
  await run(join(bin, "initdb"), args, {
    ...account,
    cwd: "/",
    env: ENV,
    stdio: ["ignore", "pipe", "pipe", handle.fd],
  }).finally(() => handle.close());
  await rename(folder, join(home, "postgres"));
}

async function handOver(folder: string, account: Account | undefined): Promise<void> {
  if (!account || statSync(folder).uid === account.uid) return;
  await run("chown", ["-R", `${account.uid}:${account.gid}`, folder]);
}

/**
 * Another user cannot walk a path through root's private folders. On Linux it can go through the open
 * descriptor that it inherits, so no folder has to be opened up to everyone.
 */
function asSeenBy(account: Account | undefined, folder: string): string {
  return account && process.platform === "linux" ? "/proc/self/fd/3" : folder;
}

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import pg from "pg";
import { onTestFinished } from "vitest";
import { findLocalServices, startLocalServices } from "../../../lib/local/index.js";
import { identify } from "../../../lib/local/system/processes.js";

const OPTIONS = { namespace: "default", retentionDays: 90, usualPorts: false };
const LOCAL = new URL("../../../dist/lib/local/index.js", import.meta.url).href;

/** A private folder (0700), with a name that a careless command line would break on. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "soundcheck's höme "));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function start(home: string, options = {}) {
  const services = await startLocalServices({ ...OPTIONS, home, report: () => {}, ...options });
  onTestFinished(services.stop);
  return services;
}

/** Uses the home from a process of its own, which never calls `stop`. */
export async function startElsewhere(home: string) {
  const program = `
    import { startLocalServices } from ${JSON.stringify(LOCAL)};
    const services = await startLocalServices({ ...${JSON.stringify({ ...OPTIONS, home })}, report() {} });
    console.log(JSON.stringify(services));
    process.stdin.resume();`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", program], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  onTestFinished(() => void child.kill());
  const [line] = await once(createInterface(child.stdout), "line");
  return { child, ...JSON.parse(line) };
}

export async function serversOf(home: string) {
  const found = await findLocalServices(home);
  if (!found) throw new Error(`No servers run in ${home}`);
  return Object.values(found.pids).map(identify);
}

export async function query(databaseUrl: string, sql: string) {
  const client = new pg.Client(databaseUrl);
  client.on("error", () => {});
  await client.connect();
  try {
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}

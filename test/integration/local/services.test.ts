import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { Client, Connection } from "@temporalio/client";
import { expect, onTestFinished, test, vi } from "vitest";
import { findLocalServices } from "../../../lib/local/index.js";
import { isRunning } from "../../../lib/local/system/processes.js";
import { query, serversOf, start, startElsewhere, temporaryFolder } from "./homes.js";

const PATIENCE = { timeout: 30_000 };
const ELSEWHERE = { temporalAddress: "127.0.0.1:1" };

function temporalAt(address: string, namespace = "default") {
  const connection = Connection.lazy({ address });
  onTestFinished(() => connection.close());
  return new Client({ connection, namespace });
}

function childrenOf(pid: number) {
  return execFileSync("ps", ["-A", "-o", "pid=,ppid="], { encoding: "utf8" })
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .filter(([, parent]) => Number(parent) === pid)
    .map(([child]) => Number(child));
}

test("keeps its data and ports across a restart, sets the retention anew, and leaves nothing running", async () => {
  const home = temporaryFolder();
  const first = await start(home, { namespace: "research" });
  await query(first.databaseUrl, "CREATE TABLE notes AS SELECT lower('ÉCOLE 日本') AS note");
  await temporalAt(first.temporalAddress, "research").workflow.start("any", {
    workflowId: "kept",
    taskQueue: "none",
  });
  expect(await (await fetch(`${first.temporalUiUrl}`)).text()).toContain("<html");
  const servers = await serversOf(home);

  await first.stop();
  expect(servers.filter(isRunning)).toEqual([]);
  expect(await findLocalServices(home)).toBeNull();

  const second = await start(home, { namespace: "research", retentionDays: 7 });
  const temporal = temporalAt(second.temporalAddress, "research");
  const { config } = await temporal.workflowService.describeNamespace({ namespace: "research" });
  expect(await query(second.databaseUrl, "SELECT note FROM notes")).toEqual([{ note: "école 日本" }]);
  expect((await temporal.workflow.getHandle("kept").describe()).status.name).toBe("RUNNING");
  expect(Number(config?.workflowExecutionRetentionTtl?.seconds)).toBe(7 * 86_400);
  expect(second).toMatchObject({ ...first, stop: expect.anything() });
});

test("says so when another program holds one of its ports, and returns to that port afterwards", async () => {
  const home = temporaryFolder();
  const reports: string[] = [];
  async function runOnce() {
    const services = await start(home, {
      databaseUrl: "postgres://given",
      report: (line) => reports.push(line),
    });
    await services.stop();
    return services;
  }
  const first = await runOnce();
  const { port } = new URL(first.temporalUiUrl ?? "");
  const holder = createServer().listen(Number(port), "127.0.0.1");
  await once(holder, "listening");
  const moved = await runOnce().finally(() => holder.close());

  expect(moved.temporalAddress).toBe(first.temporalAddress);
  expect(moved.temporalUiUrl).not.toBe(first.temporalUiUrl);
  expect((await runOnce()).temporalUiUrl).toBe(first.temporalUiUrl);
  expect(reports).toEqual([expect.stringMatching(`Web UI is on port .* its own, ${port}, was taken`)]);
});

test("processes share a home's servers, which come back when killed and end with their last user", async () => {
  const home = temporaryFolder();
  const [mine, theirs] = await Promise.all([start(home), startElsewhere(home)]);
  expect(theirs).toMatchObject({ databaseUrl: mine.databaseUrl, temporalAddress: mine.temporalAddress });
  const original = await serversOf(home);
  await mine.stop();
  expect(original.filter(isRunning)).toHaveLength(2);

  await query(theirs.databaseUrl, "CREATE TABLE notes AS SELECT 1 AS note");
  for (const { pid } of original) process.kill(pid, "SIGKILL");
  await vi.waitFor(() => expect(original.filter(isRunning)).toEqual([]), PATIENCE);
  await vi.waitFor(async () => {
    expect(await query(theirs.databaseUrl, "SELECT note FROM notes")).toEqual([{ note: 1 }]);
    await temporalAt(theirs.temporalAddress).workflowService.getSystemInfo({});
  }, PATIENCE);

  const revived = await serversOf(home);
  theirs.child.kill("SIGKILL");
  await vi.waitFor(() => expect(revived.filter(isRunning)).toEqual([]), PATIENCE);
  await vi.waitFor(() => expect(existsSync(join(home, "run/temporal/users"))).toBe(false), PATIENCE);
});

test("takes over a server that a crash left running, and replaces one whose pid file is stale", async () => {
  const home = temporaryFolder();
  const crashed = await startElsewhere(home);
  const [temporal, postgres] = await serversOf(home);
  // Frozen first, so that it cannot put right what is done to its children.
  crashed.child.kill("SIGSTOP");
  for (const pid of childrenOf(crashed.child.pid)) if (pid !== temporal.pid) process.kill(pid, "SIGKILL");
  crashed.child.kill("SIGKILL");
  await once(crashed.child, "exit");
  const pidFile = join(home, "postgres/data/postmaster.pid");
  writeFileSync(pidFile, readFileSync(pidFile, "utf8").replace(String(postgres.pid), String(process.pid)));

  const services = await start(home);
  expect(services.temporalAddress).toBe(crashed.temporalAddress);
  expect(await query(services.databaseUrl, "SELECT 1 AS one")).toEqual([{ one: 1 }]);
  await services.stop();
  expect(isRunning(temporal)).toBe(false);
});

test("starts only what was not given, and each home's Postgres takes its own password on loopback", async () => {
  const homes = [temporaryFolder(), temporaryFolder()];
  const [one, other] = await Promise.all(homes.map((home) => start(home, ELSEWHERE)));
  const wrongPassword = Object.assign(new URL(one.databaseUrl), {
    password: new URL(other.databaseUrl).password,
  });

  expect(one).toMatchObject({ ...ELSEWHERE, temporalUiUrl: null });
  expect(existsSync(join(homes[0], "temporal"))).toBe(false);
  expect(await query(other.databaseUrl, "SHOW listen_addresses")).toEqual([
    { listen_addresses: "127.0.0.1" },
  ]);
  await expect(query(wrongPassword.href, "SELECT 1")).rejects.toThrow("password authentication failed");
  expect(statSync(join(homes[0], "postgres/password")).mode & 0o777).toBe(0o600);
});

test("says why a server does not start", async () => {
  const home = temporaryFolder();
  await (await start(home, ELSEWHERE)).stop();
  writeFileSync(join(home, "postgres/data/postgresql.conf"), "shared_buffers = plenty\n");

  await expect(start(home, ELSEWHERE)).rejects.toThrow(/Postgres did not start.*shared_buffers/s);
});

test("names the setting when the home cannot be used", async () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, "file"), "");

  await expect(start(join(folder, "file"))).rejects.toThrow("SOUNDCHECK_HOME");
});

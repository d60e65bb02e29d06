import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { downloadTemporal } from "../../../lib/local/programs/temporal-download.js";
import { withLock } from "../../../lib/local/system/lock.js";
import { freePort } from "../../../lib/local/system/ports.js";
import { endProcess, identify, isRunning } from "../../../lib/local/system/processes.js";
import { temporaryFolder } from "./homes.js";

const LOCK = new URL("../../../dist/lib/local/system/lock.js", import.meta.url).href;

function node(program: string, ...args: string[]) {
  const source = `import { withLock } from ${JSON.stringify(LOCK)}; ${program}`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", source, ...args]);
  onTestFinished(() => void child.kill());
  return child;
}

async function serve(answer: (path: string) => string | Buffer) {
  const server = createServer((request, response) => response.end(answer(request.url ?? "")));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return server.address().port;
}

describe("the lock", () => {
  test("lets one process in at a time", async () => {
    const folder = temporaryFolder();
    writeFileSync(join(folder, "count"), "0");
    const program = `
      import { readFile, writeFile } from "node:fs/promises";
      process.chdir(process.argv[1]);
      const add = async () => writeFile("count", String(Number(await readFile("count", "utf8")) + 1));
      for (let i = 0; i < 25; i++) await withLock("lock", add);`;

    await Promise.all([1, 2, 3, 4].map(() => once(node(program, folder), "exit")));

    expect(readFileSync(join(folder, "count"), "utf8")).toBe("100");
  });

  test("passes on when its holder is killed", async () => {
    const folder = temporaryFolder();
    const hold = "() => new Promise(() => { console.log('held'); process.stdin.resume(); })";
    const holder = node(`await withLock(process.argv[1], ${hold});`, folder);
    await once(holder.stdout, "data");
    const identity = identify(holder.pid);

    const holderRanWhenTaken = withLock(folder, async () => isRunning(identity));
    holder.kill("SIGKILL");

    expect(await holderRanWhenTaken).toBe(false);
  });
});

test("a process that only shares a pid with the one to end is left alone", async () => {
  const bystander = identify(node("process.stdin.resume();").pid);

  await endProcess({ ...bystander, started: identify(process.pid).started }, "SIGTERM");
  expect(isRunning(bystander)).toBe(true);

  await endProcess(bystander, "SIGTERM");
  expect(isRunning(bystander)).toBe(false);
});

test("the preferred port is taken only when it is free", async () => {
  const [free, taken] = [await freePort(), await serve(() => "")];

  expect(await freePort(free)).toBe(free);
  expect(await freePort(taken)).not.toBe(taken);
});

describe("Temporal's own download", () => {
  async function release(tamper: (archive: Buffer) => Buffer) {
    const folder = temporaryFolder();
    writeFileSync(join(folder, "temporal"), "#!/bin/sh\necho unpacked\n", { mode: 0o755 });
    const archive = execFileSync("tar", ["-cz", "-C", folder, "temporal"]);
    const checksum = createHash("sha256").update(archive).digest("hex");
    const builds = ["linux_amd64", "linux_arm64", "darwin_amd64", "darwin_arm64"];
    const port = await serve((path) => {
      const [, tag, file] = path.split("/");
      const checksums = builds.map((build) => `${checksum}  temporal_cli_${tag.slice(1)}_${build}.tar.gz\n`);
      return file === "checksums.txt" ? checksums.join("") : tamper(archive);
    });
    return `http://127.0.0.1:${port}`;
  }

  test("gives a program that runs", async () => {
    const folder = temporaryFolder();
    await downloadTemporal(folder, await release((archive) => archive));

    expect(execFileSync(join(folder, "bin/temporal"), { encoding: "utf8" })).toBe("unpacked\n");
  });

  test("refuses an archive that does not match its checksum", async () => {
    const folder = temporaryFolder();
    const download = downloadTemporal(folder, await release((archive) => archive.subarray(1)));

    await expect(download).rejects.toThrow("does not match its checksum");
    expect(existsSync(join(folder, "bin"))).toBe(false);
  });
});

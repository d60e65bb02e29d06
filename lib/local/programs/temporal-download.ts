import { createHash } from "node:crypto";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { run } from "../system/run.js";

const VERSION = "1.7.0";
const RELEASES = "https://github.com/temporalio/cli/releases/download";
const TIMEOUT_MS = 600_000;

/** Puts Temporal's own build of its command in `folder/bin`, if it matches the release's checksum. */
export async function downloadTemporal(folder: string, releases: string = RELEASES): Promise<void> {
  const name = `temporal_cli_${VERSION}_${process.platform}_${process.arch === "x64" ? "amd64" : process.arch}.tar.gz`;
  const checksums = await download(`${releases}/v${VERSION}/checksums.txt`);
  const bytes = await download(`${releases}/v${VERSION}/${name}`);
  const checksum = createHash("sha256").update(bytes).digest("hex");
  if (!checksums.includes(`${checksum}  ${name}`)) throw new Error(`${name} does not match its checksum`);

  const archive = join(folder, name);
  await mkdir(join(folder, "bin"), { recursive: true });
  await writeFile(archive, bytes);
  await run("tar", ["-xzf", archive, "--no-same-owner", "-C", join(folder, "bin"), "temporal"]);
  await rm(archive);
}

async function download(url: string): Promise<Buffer> {
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch((cause: unknown) => {
    throw new Error(`${url} cannot be reached`, { cause });
  });
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return Buffer.from(await response.arrayBuffer());
}

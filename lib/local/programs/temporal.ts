import { homedir } from "node:os";
import { join } from "node:path";
import { run } from "../system/run.js";
import { cachedBinFolders, installInCache, type Report } from "./cache.js";
import { installFromConda } from "./conda.js";
import { findPrograms, obtain } from "./find.js";
import { installCommand, offerToInstall } from "./package-manager.js";
import { downloadTemporal } from "./temporal-download.js";

/** Older servers lack the summaries that make a conversation readable in the Web UI. */
const OLDEST_SERVER = "1.27";
const PACKAGE = { brew: "temporal" };

/** The path of Temporal's command, installed if need be. */
export async function ensureTemporal(report: Report): Promise<string> {
  const download = {
    name: "temporal-release",
    label: "Temporal from its own download",
    fill: downloadTemporal,
  };
  const program = await obtain(findTemporal, [
    () => installFromConda("temporal", ["temporalio-cli"], report),
    () => installInCache(download, report),
    () => offerToInstall(PACKAGE, report),
  ]);
  if (program) return program;
  const command = installCommand(PACKAGE) ?? "curl -sSf https://temporal.download/cli.sh | sh";
  throw new Error(
    `Temporal (server ${OLDEST_SERVER} or later) is not installed. Set TEMPORAL_ADDRESS to a server, or run: ${command}`,
  );
}

async function findTemporal(): Promise<string | undefined> {
  for (const program of findPrograms("temporal", [
    join(homedir(), ".temporalio", "bin"),
    ...cachedBinFolders(),
  ])) {
    const banner = await run(program, ["--version"]).catch(() => "");
    // The server's version is the one to go by: some builds give their own as 0.0.0-DEV.
    const version = /\(Server (\d+\.\d+)/.exec(banner)?.[1];
    if (version && version.localeCompare(OLDEST_SERVER, "en", { numeric: true }) >= 0) return program;
  }
  return undefined;
}

import { homedir } from "node:os";
import { basename, join } from "node:path";
import { run } from "../system/run.js";
import { installInCache, oneInstallerAtATime, type Report } from "./cache.js";
import { findProgram } from "./find.js";

const TOOLS = ["micromamba", "mamba", "conda"];
const FOLDERS_IN_HOME = [".local", "miniforge3", "mambaforge", "miniconda3", "anaconda3"];

/** Installs conda-forge's packages in the cache, if this machine has a tool for that. */
export async function installFromConda(name: string, packages: string[], report: Report): Promise<void> {
  const folders = [...FOLDERS_IN_HOME.map((folder) => join(homedir(), folder, "bin")), "/opt/conda/bin"];
  const tool = TOOLS.map((tool) => findProgram(tool, folders)).find(Boolean);
  if (!tool) return;
  const args = ["create", "--yes", "--override-channels", "--channel", "conda-forge", ...packages];
  await installInCache(
    {
      name,
      label: `${packages.join(" and ")} from conda-forge with ${basename(tool)}`,
      // Two runs at once would both write to the tool's own package cache.
      fill: (folder) => oneInstallerAtATime("conda", () => run(tool, [...args, "--prefix", folder])),
    },
    report,
  );
}

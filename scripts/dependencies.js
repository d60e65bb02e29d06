import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { mustRun, report, root } from "./project.js";

/** npm's own record of what it installed, which it writes last. */
const INSTALLED = "node_modules/.package-lock.json";

/** Installs the packages of the lockfile, unless they are all there. */
export async function installDependencies() {
  const installedBefore = existsSync(join(root, INSTALLED));
  if (installedBefore && matchesLockfile()) return;
  report("Installing packages…");
  // No package needs its install script, and ours would begin a second build.
  const options = ["--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
  await mustRun("npm", [...(installedBefore ? ["install", "--no-save"] : ["ci"]), ...options]);
}

function matchesLockfile() {
  const installed = packagesIn(INSTALLED);
  return Object.entries(packagesIn("package-lock.json")).every(([path, { version, optional }]) =>
    path in installed ? installed[path]?.version === version : optional || path === "",
  );
}

/**
 * @param {string} lockfile
 * @returns {Record<string, {version: string, optional?: boolean}>}
 */
function packagesIn(lockfile) {
  return JSON.parse(readFileSync(join(root, lockfile), "utf8")).packages;
}

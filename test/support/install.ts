// Run before the tests: gets what the tests need beyond npm's packages. Only those that need a missing thing fail.
import { tmpdir } from "node:os";
import { fileURLToPath } from "node:url";
import { ensureEspeak } from "../../lib/local/index.js";
import { cachedBinFolders } from "../../lib/local/programs/cache.js";
import { installFromConda } from "../../lib/local/programs/conda.js";
import { findProgram, obtain } from "../../lib/local/programs/find.js";
import { installCommand, offerToInstall } from "../../lib/local/programs/package-manager.js";
import { run } from "../../lib/local/system/run.js";
import { isRoot } from "../../lib/local/system/user.js";
import { findChromium } from "./programs.js";

const report = console.error;
const COMMAND = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

async function attempt(what: string, program: string, args: string[], options = {}) {
  report(`${what}…`);
  await run(program, args, options).catch((error) => report(error.message));
}

async function installAsRoot(name: string) {
  if (!isRoot || !findProgram("apt-get")) return;
  const script = `apt-get update; apt-get install -y --no-install-recommends ${name}`;
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  await attempt(`Installing ${name} with apt`, "/bin/sh", ["-c", script], { env });
}

async function ensureFfmpeg() {
  const names = { brew: "ffmpeg", apt: "ffmpeg", dnf: "ffmpeg-free" };
  const found = await obtain(
    () => findProgram("ffprobe", cachedBinFolders()),
    [
      () => installAsRoot("ffmpeg"),
      () => installFromConda("ffmpeg", ["ffmpeg"], report),
      () => offerToInstall(names, report),
    ],
  );
  if (!found) report(`The audio tests need FFmpeg. Run: ${installCommand(names) ?? "your package manager"}`);
}

async function ensureChromium() {
  await obtain(findChromium, [
    () => installAsRoot("chromium-headless-shell"),
    () => attempt("Downloading Chromium", "playwright-core", ["install", "--no-shell", "chromium"]),
  ]);
}

async function ensurePrograms() {
  await ensureEspeak({ report });
  await ensureFfmpeg();
  await ensureChromium();
}

/** Away from the project's folder, so that the user's .env is not read. Tests skip a model that is missing. */
function fetchModels() {
  return attempt("Looking for the local models", process.execPath, [COMMAND, "models"], { cwd: tmpdir() });
}

await Promise.all([ensurePrograms(), fetchModels()]);

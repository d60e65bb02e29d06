import { chmodSync, existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { namesIn } from "../system/files.js";
import { withLock } from "../system/lock.js";
import { run } from "../system/run.js";
import { cacheFolder, isRoot } from "../system/user.js";

export type Report = (message: string) => void;

export interface Installation {
  /** The folder's name in the cache. */
  name: string;
  /** What is installed and from where, for people. */
  label: string;
  /** Creates the folder and fills it. */
  fill(folder: string): Promise<unknown>;
}

const COMPLETE = ".complete";
const PROGRESS_MS = 10_000;

/** The `bin` folders of everything that was installed to the end. */
export function cachedBinFolders(): string[] {
  return namesIn(programsFolder())
    .map((name) => join(programsFolder(), name))
    .filter(isComplete)
    .map((folder) => join(folder, "bin"));
}

/** Installs into the cache, unless another process just has. A failure is reported: there are other ways. */
export async function installInCache({ name, label, fill }: Installation, report: Report): Promise<void> {
  const folder = join(programsFolder(), name);
  if (isComplete(folder)) return;
  const began = Date.now();
  const seconds = (): number => Math.round((Date.now() - began) / 1000);
  report(`Installing ${label}. This happens once.`);
  const progress = setInterval(() => report(`Still installing ${label} (${seconds()} s)`), PROGRESS_MS);
  try {
    await oneInstallerAtATime(name, async () => {
      if (isComplete(folder)) return;
      rmSync(folder, { recursive: true, force: true });
      mkdirSync(programsFolder(), { recursive: true });
      await fill(folder);
      if (isRoot) await shareWithAllUsers(folder);
      writeFileSync(join(folder, COMPLETE), "");
    });
    report(`Installed ${label} in ${seconds()} s.`);
  } catch (error) {
    report(`Could not install ${label}: ${(error as Error).message}`);
  } finally {
    clearInterval(progress);
  }
}

export function oneInstallerAtATime<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
  return withLock(join(cacheFolder(), "locks", name), work);
}

/** Whatever root's umask is, the user that runs Postgres must reach the programs. */
async function shareWithAllUsers(folder: string): Promise<void> {
  for (const parent of [cacheFolder(), programsFolder()]) chmodSync(parent, 0o755);
  await run("chmod", ["-R", "a+rX", folder]);
}

function isComplete(folder: string): boolean {
  return existsSync(join(folder, COMPLETE));
}

function programsFolder(): string {
  return join(cacheFolder(), "programs");
}

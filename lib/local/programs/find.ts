import { accessSync, constants, statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";

const USUAL_FOLDERS = ["/opt/homebrew/bin", "/home/linuxbrew/.linuxbrew/bin", "/usr/local/bin", "/usr/bin"];

/** Every copy of a program: on `PATH`, then in `folders`, then in the usual places. */
export function findPrograms(name: string, folders: string[] = []): string[] {
  const onPath = (process.env.PATH ?? "").split(delimiter).filter(isAbsolute);
  const paths = [...onPath, ...folders, ...USUAL_FOLDERS].map((folder) => join(folder, name));
  return [...new Set(paths)].filter(isProgram);
}

export function findProgram(name: string, folders: string[] = []): string | undefined {
  return findPrograms(name, folders)[0];
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Looks for something, and tries each way of installing it in turn until it is there. */
export async function obtain<Found>(
  find: () => Found | undefined | Promise<Found | undefined>,
  installers: (() => Promise<void>)[],
): Promise<Found | undefined> {
  for (const install of installers) {
    const found = await find();
    if (found) return found;
    await install();
  }
  return find();
}

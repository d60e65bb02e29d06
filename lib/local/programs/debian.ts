import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { namesIn } from "../system/files.js";
import { run } from "../system/run.js";
import { installInCache, type Report } from "./cache.js";
import { findProgram } from "./find.js";

export interface DebianProgram {
  /** The package, and the program of the same name in it. */
  name: string;
  /** Variables that tell the program where its files are, given the folder that stands for `/`. */
  variables(root: string): Record<string, string>;
}

/** Unpacks the system's own package in the cache. It needs no root and changes nothing else. */
export async function unpackFromDebian(program: DebianProgram, report: Report): Promise<void> {
  if (!findProgram("apt-get") || !findProgram("dpkg-deb")) return;
  const fill = async (folder: string): Promise<void> => {
    const scratch = join(folder, "apt");
    for (const archive of await download(program.name, scratch)) {
      await run("dpkg-deb", ["--extract", archive, folder]);
    }
    rmSync(scratch, { recursive: true });
    writeWrapper(program, folder);
  };
  await installInCache(
    { name: program.name, label: `${program.name} from the system's packages`, fill },
    report,
  );
}

/** The package, and those that it needs and the system lacks. */
async function download(name: string, scratch: string): Promise<string[]> {
  const archives = join(scratch, "archives");
  const lists = join(scratch, "lists");
  for (const folder of [archives, lists]) mkdirSync(join(folder, "partial"), { recursive: true });
  const apt = (...args: string[]): Promise<string> =>
    run("apt-get", ["-o", "Debug::NoLocking=1", "-o", `Dir::Cache=${scratch}`, ...args]);
  const fetch = ["install", "--download-only", "--reinstall", "--no-install-recommends", "--yes", name];
  try {
    await apt(...fetch);
  } catch {
    // The system's package lists are empty or out of date, and only root may renew those.
    const ownLists = ["-o", `Dir::State::Lists=${lists}`];
    await apt(...ownLists, "update");
    await apt(...ownLists, ...fetch);
  }
  return namesIn(archives)
    .filter((file) => file.endsWith(".deb"))
    .map((file) => join(archives, file));
}

function writeWrapper({ name, variables }: DebianProgram, root: string): void {
  const libraries = readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((file) => /\.so($|\.)/.test(file))
    .map((file) => join(root, dirname(file)));
  const environment = { LD_LIBRARY_PATH: [...new Set(libraries)].join(":"), ...variables(root) };
  const lines = [
    "#!/bin/sh",
    ...Object.entries(environment).map(([variable, value]) => `export ${variable}=${quoted(value)}`),
    `exec ${quoted(join(root, "usr", "bin", name))} "$@"`,
  ];
  mkdirSync(join(root, "bin"), { recursive: true });
  writeFileSync(join(root, "bin", name), `${lines.join("\n")}\n`, { mode: 0o755 });
}

function quoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

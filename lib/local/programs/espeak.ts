import { existsSync } from "node:fs";
import { join } from "node:path";
import { namesIn } from "../system/files.js";
import { cachedBinFolders, type Report } from "./cache.js";
import { unpackFromDebian } from "./debian.js";
import { findProgram, obtain } from "./find.js";
import { installCommand, offerToInstall } from "./package-manager.js";

const NAME = "espeak-ng";
const PACKAGE = { brew: NAME, apt: NAME, dnf: NAME };

/** The path of eSpeak NG, installed if need be. Null after reporting how to install it. */
export async function ensureEspeak({ report }: { report: Report }): Promise<string | null> {
  const program = await obtain(
    () => findProgram(NAME, cachedBinFolders()),
    [
      () => unpackFromDebian({ name: NAME, variables: voicesIn }, report),
      () => offerToInstall(PACKAGE, report),
    ],
  );
  if (program) return program;
  const command = installCommand(PACKAGE);
  report(`The local voice needs eSpeak NG. ${command ? `Run: ${command}` : `Install the package ${NAME}.`}`);
  return null;
}

/** The voices are not unpacked if the system already has them, as desktops with a screen reader do. */
function voicesIn(root: string): Record<string, string> {
  const libraries = join(root, "usr", "lib");
  const folder = namesIn(libraries)
    .map((architecture) => join(libraries, architecture))
    .find((candidate) => existsSync(join(candidate, "espeak-ng-data")));
  return folder ? { ESPEAK_DATA_PATH: folder } : {};
}

import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const require = createRequire(import.meta.url);
// Found by name, since this file runs from `lib/` in tests and from `dist/lib/` otherwise.
const MANIFEST = require.resolve("soundcheck-agents/package.json");

export const VERSION: string = require(MANIFEST).version;

/** A file that the build leaves in `dist/`. Threads and child processes run these, never the source. */
export function builtFile(path: string): string {
  return join(dirname(MANIFEST), "dist", path);
}

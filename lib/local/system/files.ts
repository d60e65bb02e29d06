import { readdirSync, readFileSync } from "node:fs";

/** A file's text; empty if there is no such file. */
export function readText(path: string): string {
  return unlessMissing(() => readFileSync(path, "utf8"), "");
}

/** The names in a folder; none if there is no such folder. */
export function namesIn(folder: string): string[] {
  return unlessMissing(() => readdirSync(folder), []);
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return codes.includes((error as NodeJS.ErrnoException).code ?? "");
}

function unlessMissing<Value>(read: () => Value, fallback: Value): Value {
  try {
    return read();
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR", "ESRCH")) return fallback;
    throw error;
  }
}

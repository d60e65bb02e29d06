import { readFileSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { parse } from "dotenv";

/** The settings in a `.env` file; none if there is no such file. */
export function readEnvFile(path: string): Record<string, string> {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    // A folder named .env is a common name for a Python environment.
    if (code === "ENOENT" || code === "EISDIR") return {};
    throw error;
  }
  // UTF-8, or the UTF-16 with a byte-order mark that Windows PowerShell writes.
  return parse(legacyHookDecode(bytes));
}

import { readFileSync } from "node:fs";
// Node 20's own decoder reads Windows-1252 as Latin-1, which loses "€" and curly quotes.
import { TextDecoder } from "@exodus/bytes/encoding.js";
import { parse } from "dotenv";

/** The settings in a `.env` file, as any editor saves it; none if there is no such file. */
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
  return parse(decode(bytes));
}

function decode(bytes: Buffer): string {
  // Windows PowerShell writes UTF-16. A setting's name is ASCII, so a zero byte tells the order.
  if (bytes[0] === 0xff || bytes[1] === 0) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe || bytes[0] === 0) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

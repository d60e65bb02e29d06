import { createHash, randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { z } from "zod";

const PARTIAL = ".partial";
const ABANDONED_AFTER_MS = 10 * 60_000;

/** Kept beside each cached file, so that a start need not read the file to know that it is unchanged. */
const receiptSchema = z.object({ sha256: z.string(), size: z.number(), mtimeMs: z.number() });
type Receipt = z.infer<typeof receiptSchema>;

export type CachedFile = { state: "whole"; sha256: string } | { state: "absent" | "damaged" };

export async function inspectCached(path: string): Promise<CachedFile> {
  const [receipt, file] = await Promise.all([readReceipt(path), stat(path).catch(() => null)]);
  if (!receipt || !file) return { state: "absent" };
  if (file.size !== receipt.size) return { state: "damaged" };
  if (file.mtimeMs !== receipt.mtimeMs) {
    if ((await hashFile(path)) !== receipt.sha256) return { state: "damaged" };
    // A read-only cache still serves; it is only hashed again next time.
    await writeReceipt(path, receipt.sha256).catch(() => {});
  }
  return { state: "whole", sha256: receipt.sha256 };
}

/** `write` fills a temporary file and gives its SHA-256. Other processes see the whole file or none. */
export async function addToCache(path: string, write: (partial: string) => Promise<string>): Promise<string> {
  await mkdir(dirname(path), { recursive: true });
  await removeAbandoned(dirname(path));
  const sha256 = await writeAtomically(path, write);
  await writeReceipt(path, sha256);
  return sha256;
}

async function writeAtomically<T>(path: string, write: (partial: string) => Promise<T>): Promise<T> {
  const partial = `${path}.${randomUUID()}${PARTIAL}`;
  try {
    const result = await write(partial);
    await rename(partial, path);
    return result;
  } finally {
    await rm(partial, { force: true });
  }
}

async function removeAbandoned(folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    if (!name.endsWith(PARTIAL)) continue;
    const file = await stat(join(folder, name)).catch(() => null);
    if (file && Date.now() - file.mtimeMs > ABANDONED_AFTER_MS) await rm(join(folder, name), { force: true });
  }
}

async function readReceipt(path: string): Promise<Receipt | null> {
  try {
    return receiptSchema.parse(JSON.parse(await readFile(`${path}.receipt`, "utf8")));
  } catch {
    return null;
  }
}

async function writeReceipt(path: string, sha256: string): Promise<void> {
  const { size, mtimeMs } = await stat(path);
  const receipt: Receipt = { sha256, size, mtimeMs };
  await writeAtomically(`${path}.receipt`, (partial) => writeFile(partial, JSON.stringify(receipt)));
}

async function hashFile(path: string): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(path), hash);
  return hash.digest("hex");
}

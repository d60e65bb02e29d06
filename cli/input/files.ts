import { accessSync, constants, readFileSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { EXIT, Failure, UsageError } from "../failure.js";

const REASONS: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "there is no such file or folder",
  EACCES: "permission is denied",
  EISDIR: "it is a folder",
  ELOOP: "its links form a loop",
};

export function reasonOf(error: unknown): string {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return REASONS[code] ?? message;
}

/** Runs a file operation on a path that the user named, and words its failure. */
export function reading<Result>(path: string, operation: (path: string) => Result): Result {
  try {
    return operation(path);
  } catch (error) {
    throw new UsageError(`${path} cannot be read: ${reasonOf(error)}.`);
  }
}

export function readBytes(path: string, limit: number): Buffer<ArrayBuffer> {
  if (reading(path, (file) => statSync(file).size) > limit) {
    throw new Failure(
      `${path} is over ${Math.floor(limit / 2 ** 20)} MB: choose a smaller file.`,
      EXIT.refusedFile,
    );
  }
  return reading(path, (file) => readFileSync(file));
}

export function requireWritable(path: string): void {
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw new Error(REASONS.EISDIR);
    accessSync(existing ? path : dirname(path), constants.W_OK);
  } catch (error) {
    throw new UsageError(`${path} cannot be written: ${reasonOf(error)}.`);
  }
}

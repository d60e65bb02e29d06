import type { FileToRead, ReadFile } from "../reader.js";

export type ReadRequest = Omit<FileToRead, "signal">;

export type ReadReply = ({ file: ReadFile } | { refusal: string }) & { memoryBytes: number };

/** On standard error: the watchdog's last words, and part of V8's when the heap is full. */
export const OUT_OF_MEMORY = "out of memory";

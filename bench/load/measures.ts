import { type RoleProcess, readMetric } from "../../test/support/processes.js";

export async function residentMb({ url }: RoleProcess): Promise<number> {
  return Math.round((await readMetric(url, "process_resident_memory_bytes")) / 2 ** 20);
}

export function median(values: number[]): number {
  return Math.round(values.toSorted((a, b) => a - b)[values.length >> 1]);
}

/** A breach if `later` is more than `factor` times `earlier`. */
export function growth(what: string, earlier: number, later: number, factor: number): string[] {
  return later <= earlier * factor ? [] : [`${what} grew from ${earlier} to ${later}.`];
}

/** A garbage-collected process's size wanders by about this much with nothing leaking. */
export const LEVEL_MEMORY = 1.2;

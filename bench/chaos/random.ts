import { createHash } from "node:crypto";

/** A number in [0, 1) that depends on its arguments alone, so that timing cannot change what a seed means. */
export function draw(seed: number, ...purpose: (string | number)[]): number {
  return (
    createHash("sha256")
      .update([seed, ...purpose].join("/"))
      .digest()
      .readUInt32BE() /
    2 ** 32
  );
}

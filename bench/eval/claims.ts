import type { Stack } from "../../test/support/stack.js";
import { overlapsEnough } from "./baselines.js";
import type { DataFolder } from "./data.js";
import { balancedAccuracy, byGroup } from "./figures.js";
import { withProgress } from "./progress.js";

export async function evaluateClaims(data: DataFolder, { client }: Stack) {
  const results = await withProgress(
    "claims",
    data.rows("claims"),
    async ({ source, claim, evidence, label }) => {
      const { claims } = await client.check({ claims: [claim], evidence });
      return {
        source,
        truth: label === "supported",
        guess: claims[0]?.verdict === "supported",
        byOverlap: overlapsEnough(claim, evidence),
      };
    },
  );
  const figuresOf = (group: typeof results) => ({
    rows: group.length,
    balancedAccuracy: balancedAccuracy(group),
    baseline: balancedAccuracy(group.map(({ truth, byOverlap }) => ({ truth, guess: byOverlap }))),
  });
  return { ...figuresOf(results), bySource: byGroup(results, ({ source }) => source, figuresOf) };
}

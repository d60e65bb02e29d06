// npm run chaos -- [--turns 500] [--kills 50] [--seed 1] [--record FILE] [--json]
import { writeFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import { z } from "zod";
import { figuresOf } from "./figures.js";
import { runChaos } from "./run.js";

const { values: flags } = parseArgs({
  options: {
    turns: { type: "string", default: "500" },
    kills: { type: "string", default: "50" },
    seed: { type: "string", default: "1" },
    record: { type: "string" },
    json: { type: "boolean" },
  },
});
const whole = z.coerce.number().int().min(0);
const parsed = z
  .object({ turns: whole.min(1), kills: whole, seed: whole })
  .refine(({ turns, kills }) => turns >= kills, "Every kill needs a turn to hit: raise --turns.")
  .safeParse(flags);
if (!parsed.success) {
  console.error(z.prettifyError(parsed.error));
  process.exit(2);
}
// Only an exit runs the hook that ends the workers and APIs.
process.on("SIGTERM", () => process.exit(143));

const began = performance.now();
const record = await runChaos(parsed.data, console.error);
if (flags.record) await writeFile(flags.record, JSON.stringify(record));
const seconds = Math.round((performance.now() - began) / 1000);
const figures = { seed: parsed.data.seed, seconds, ...figuresOf(record) };
console.log(JSON.stringify(figures, null, flags.json ? 0 : 2));
process.exitCode = figures.breaches.length > 0 ? 1 : 0;

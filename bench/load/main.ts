// npm run bench:load -- [--only burst|long|idle [--size N]] [--json]
import { parseArgs } from "node:util";
import { z } from "zod";
import { burst } from "./burst.js";
import { idle } from "./idle.js";
import { long } from "./long.js";

const PARTS = { burst, long, idle };

const { values: flags } = parseArgs({
  options: { only: { type: "string" }, size: { type: "string" }, json: { type: "boolean" } },
});
const parsed = z
  .object({ only: z.enum(Object.keys(PARTS)).optional(), size: z.coerce.number().int().min(20).optional() })
  .refine(({ only, size }) => only || !size, "--size needs --only.")
  .safeParse(flags);
if (!parsed.success) {
  console.error(z.prettifyError(parsed.error));
  process.exit(2);
}
// Only an exit runs the hook that ends the workers and APIs.
process.on("SIGTERM", () => process.exit(143));

const { only, size } = parsed.data;
const figures: Record<string, { breaches: string[] }> = {};
for (const name of only ? [only] : Object.keys(PARTS)) figures[name] = await PARTS[name](size);
console.log(JSON.stringify(figures, null, flags.json ? 0 : 2));
process.exitCode = Object.values(figures).some(({ breaches }) => breaches.length > 0) ? 1 : 0;

// npm run bench -- [--json] [--runs N] [--timeline FILE.svg]
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { findLocalServices } from "../../lib/local/index.js";
import { startBaseline } from "./baseline.js";
import { QUESTIONS } from "./content.js";
import { measureLatency, turnsPerSecond } from "./measure.js";
import { startSoundcheck } from "./soundcheck.js";
import { timeline } from "./timeline.js";
import { startVendors } from "./vendors.js";

const { values: flags } = parseArgs({
  options: {
    json: { type: "boolean" },
    runs: { type: "string", default: "4" },
    timeline: { type: "string" },
  },
});

const vendors = await startVendors();
const home = await mkdtemp(join(tmpdir(), "soundcheck-bench-"));
const settings = { ...vendors.env, LOCAL_MODELS: "off" };
const cleanUps: (() => Promise<unknown>)[] = [
  vendors.close,
  () => rm(home, { recursive: true, force: true }),
];

try {
  await (await startSoundcheck(home, settings)).stop();
  const soundcheck = await startSoundcheck(home, settings);
  cleanUps.push(soundcheck.stop);
  const baseline = await startBaseline(vendors.env, (await findLocalServices(home)).databaseUrl);
  cleanUps.push(baseline.stop);
  const sides = { soundcheck: soundcheck.ask, streamed: baseline.streamed, baseline: baseline.serial };

  for (const ask of Object.values(sides)) await ask("warm-up", QUESTIONS.first);
  const { figures, traces } = await measureLatency(sides, vendors, Number(flags.runs));
  console.error("Instant vendors");
  const rates = {
    soundcheck: await turnsPerSecond(sides.soundcheck, vendors),
    baseline: await turnsPerSecond(sides.baseline, vendors),
  };
  const result = {
    ...figures,
    turnsPerSecond: rates,
    throughputRatio: rates.soundcheck / rates.baseline,
    workerMemoryMb: soundcheck.memoryMb(),
    warmStartMs: soundcheck.startMs,
    machine: `${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}`,
  };

  const titles = {
    soundcheck: "Soundcheck",
    streamed: "The streamed pipeline",
    baseline: "Seven calls in a row",
  };
  if (flags.timeline)
    await writeFile(
      flags.timeline,
      timeline(traces.map((trace) => ({ ...trace, title: titles[trace.title] }))),
    );
  const rounded = (_key: string, value: unknown) =>
    typeof value === "number" ? Number(value.toFixed(value < 50 ? 3 : 0)) : value;
  console.log(JSON.stringify(result, rounded, flags.json ? undefined : 2));
} finally {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
}

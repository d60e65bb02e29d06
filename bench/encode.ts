// What encoding clips costs: `npm run build && npx tsx bench/encode.ts`. Needs espeak-ng.
import { monitorEventLoopDelay } from "node:perf_hooks";
import { encodeClip, warmUpEncoder } from "../lib/audio/mp3.js";
import { resample } from "../lib/audio/resample.js";
import { createEspeak } from "../lib/providers/speech/espeak.js";

const CLIP_SECONDS = 6;
const RUNS = 20;
const CONVERSATIONS = 10;

const text =
  "The bridge opened in 1932, and it still carries eight lanes of traffic across the harbour every day. ";
const request = { text: text.repeat(2), speaker: "researcher", language: "en" } as const;
const { sound } = await createEspeak("espeak-ng").speak({ ...request, signal: AbortSignal.timeout(60_000) });
const { samples, sampleRate } = resample(sound, 24_000);
const clip = { samples: samples.slice(0, CLIP_SECONDS * sampleRate), sampleRate };

async function timeClips(count: number) {
  const start = performance.now();
  await Promise.all(Array.from({ length: count }, () => encodeClip(clip)));
  return Math.round(performance.now() - start);
}

await warmUpEncoder();
const firstClipMs = await timeClips(1);
const cpuBefore = process.cpuUsage();
const alone: number[] = [];
for (let run = 0; run < RUNS; run++) alone.push(await timeClips(1));
const { user, system } = process.cpuUsage(cpuBefore);

const stalls = monitorEventLoopDelay({ resolution: 1 });
stalls.enable();
const tenAtOnceMs = await timeClips(CONVERSATIONS);
stalls.disable();

console.log(
  JSON.stringify({
    firstClipMs,
    medianClipMs: alone.sort((a, b) => a - b)[RUNS / 2],
    cpuPerClipMs: Math.round((user + system) / 1000 / RUNS),
    tenAtOnceMs,
    longestMainThreadStallMs: Math.round(stalls.max / 1e6),
  }),
);

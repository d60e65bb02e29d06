import { randomUUID } from "node:crypto";
import { overheadMs, promptTokensByCall, spansOf } from "./calls.js";
import { QUESTIONS } from "./content.js";
import type { Trace } from "./timeline.js";
import { deadAirMs, firstAudioMs, median, percentile, type Side, type Timing } from "./timing.js";
import type { Vendors } from "./vendors.js";

export type Sides = Record<"soundcheck" | "streamed" | "baseline", Side>;

const KINDS = ["first", "followUp"] as const;
const TOGETHER = 10;
const THROUGHPUT_TURNS = 40;

/** A first question and a follow-up on each side in turn, `runs` times. */
async function alternate(sides: Sides, vendors: Vendors, runs: number) {
  const samples: (Trace & { kind: string; overheadMs?: number })[] = [];
  for (let run = 1; run <= runs; run++) {
    console.error(`One conversation alone, run ${run} of ${runs}`);
    const conversation = randomUUID();
    for (const kind of KINDS) {
      for (const [title, ask] of Object.entries(sides)) {
        vendors.forgetCalls();
        const timing = await ask(conversation, QUESTIONS[kind]);
        const overhead = title === "soundcheck" ? overheadMs(vendors, timing) : undefined;
        samples.push({ title, kind, timing, spans: spansOf(vendors, timing), overheadMs: overhead });
      }
    }
  }
  return samples;
}

export async function measureLatency(sides: Sides, vendors: Vendors, runs: number) {
  vendors.setLatency(true);
  const samples = await alternate(sides, vendors, runs);
  const timingsOf = (title: string, kind: string) =>
    samples.filter((sample) => sample.title === title && sample.kind === kind).map(({ timing }) => timing);
  const mediansOf = (timings: Timing[]) => ({
    firstAudioMs: median(timings.map(firstAudioMs)),
    verdictMs: median(timings.map(({ verdictMs }) => verdictMs)),
    tokens: median(timings.map(({ tokens }) => tokens)),
  });
  const byKind = (title: string) =>
    Object.fromEntries(KINDS.map((kind) => [kind, mediansOf(timingsOf(title, kind))]));
  const [soundcheck, streamed, baseline] = ["soundcheck", "streamed", "baseline"].map(byKind);
  const worseRatio = (field: string, other = baseline) =>
    Math.max(...KINDS.map((kind) => soundcheck[kind][field] / other[kind][field]));

  console.error(`${TOGETHER} conversations together`);
  const conversations = Array.from({ length: TOGETHER }, () => randomUUID());
  const loadedRatios = [];
  const loaded: Timing[] = [];
  for (const kind of KINDS) {
    const wave = await Promise.all(conversations.map((name) => sides.soundcheck(name, QUESTIONS[kind])));
    loadedRatios.push(percentile(wave.map(firstAudioMs), 0.95) / soundcheck[kind].firstAudioMs);
    loaded.push(...wave);
  }
  console.error("A misread follow-up, a question that needs a further step, and a revised turn");
  const misread = await sides.soundcheck(conversations[0], QUESTIONS.misread);
  const stepped = await sides.soundcheck(randomUUID(), QUESTIONS.furtherStep);
  const revised = await sides.soundcheck(randomUUID(), QUESTIONS.revised);

  const ours = samples.filter(({ title }) => title === "soundcheck");
  const overheadOf = (kind: string) =>
    median(ours.filter((sample) => sample.kind === kind).map((sample) => sample.overheadMs));
  const figures = {
    firstAudioRatio: worseRatio("firstAudioMs"),
    verdictRatio: worseRatio("verdictMs"),
    streamedFirstAudioRatio: worseRatio("firstAudioMs", streamed),
    streamedVerdictRatio: worseRatio("verdictMs", streamed),
    deadAirMs: percentile([...ours.map(({ timing }) => timing), ...loaded].map(deadAirMs), 0.95),
    revisedDeadAirMs: deadAirMs(revised),
    overheadMs: Math.max(...KINDS.map(overheadOf)),
    loadedFirstAudioRatio: Math.max(...loadedRatios),
    tokenRatio: worseRatio("tokens"),
    promptTokens: promptTokensByCall(ours.at(-1).spans),
    soundcheck: { ...soundcheck, misread: mediansOf([misread]), furtherStep: mediansOf([stepped]) },
    streamed,
    baseline,
  };
  return { figures, traces: samples.slice(-3).reverse() };
}

/** With instant vendors, ten conversations at a time. */
export async function turnsPerSecond(ask: Side, vendors: Vendors): Promise<number> {
  vendors.setLatency(false);
  const startedAt = performance.now();
  await Promise.all(
    Array.from({ length: TOGETHER }, async () => {
      for (let turn = 0; turn < THROUGHPUT_TURNS / TOGETHER; turn++) await ask(randomUUID(), QUESTIONS.first);
    }),
  );
  vendors.forgetCalls();
  return THROUGHPUT_TURNS / ((performance.now() - startedAt) / 1000);
}

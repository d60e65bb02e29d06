import { FULL_SCALE, type Pcm, toSample } from "./pcm.js";

/** Lobes of the filter on each side of its centre. More give a sharper cut and cost more. */
const LOBES = 6;
/** The share of the narrower band that is kept, which leaves the filter room to roll off. */
const PASSBAND = 0.92;
/** How finely a position between two input samples is told apart. */
const PHASES = 256;

/** The same sound at another rate, low-pass filtered so that nothing aliases. */
export function resample(sound: Pcm, sampleRate: number): Pcm {
  if (sound.sampleRate === sampleRate) return sound;
  const input = sound.samples;
  const step = sound.sampleRate / sampleRate;
  const cutoff = PASSBAND * Math.min(1, 1 / step);
  const reach = Math.ceil(LOBES / cutoff);
  const filters: Float32Array[] = [];
  const samples = new Int16Array(Math.round(input.length / step));
  for (let index = 0; index < samples.length; index++) {
    const position = index * step;
    const before = Math.floor(position);
    const phase = Math.floor((position - before) * PHASES);
    filters[phase] ??= lanczos(cutoff, reach, phase / PHASES);
    samples[index] = toSample(convolve(input, before - reach, filters[phase]) / FULL_SCALE);
  }
  return { samples, sampleRate };
}

function lanczos(cutoff: number, reach: number, offset: number): Float32Array {
  const weights = Float32Array.from({ length: 2 * reach + 1 }, (_, tap) => {
    const distance = (tap - reach - offset) * cutoff;
    return Math.abs(distance) < LOBES ? sinc(distance) * sinc(distance / LOBES) : 0;
  });
  const gain = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / gain);
}

function sinc(x: number): number {
  return x === 0 ? 1 : Math.sin(Math.PI * x) / (Math.PI * x);
}

function convolve(input: Int16Array, start: number, weights: Float32Array): number {
  const end = Math.min(weights.length, input.length - start);
  let sum = 0;
  for (let tap = Math.max(0, -start); tap < end; tap++)
    sum += (input[start + tap] ?? 0) * (weights[tap] ?? 0);
  return sum;
}

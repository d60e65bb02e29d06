import { FULL_SCALE } from "../../../audio/pcm.js";

const SAMPLE_RATE = 16_000;
const FRAME = 400;
const HOP = 160;
const BINS = FRAME / 2 + 1;
const FLOOR = 1e-10;
/** In powers of ten: anything further below the loudest value is raised to that. */
const DYNAMIC_RANGE = 8;

/** Whisper always hears 30 seconds. */
export const FRAMES = 3_000;

/** What Whisper hears of 16 kHz sound: `bands` rows of `FRAMES` values, padded with silence. */
export function melSpectrogram(bands: number): (samples: Int16Array) => Float32Array {
  const filters = melFilters(bands);
  const waves = Array.from({ length: BINS }, (_, bin) => [wave(Math.cos, bin), wave(Math.sin, bin)] as const);
  return (samples) => {
    const levels = new Float32Array(bands * FRAMES).fill(Math.log10(FLOOR));
    const sounding = Math.min(FRAMES, Math.ceil((samples.length + FRAME / 2) / HOP));
    for (let time = 0; time < sounding; time++) {
      const frame = frameAt(samples, time * HOP);
      const power = new Float32Array(waves.map(([cos, sin]) => dot(frame, cos) ** 2 + dot(frame, sin) ** 2));
      filters.forEach((filter, band) => {
        levels[band * FRAMES + time] = Math.log10(Math.max(FLOOR, dot(filter, power)));
      });
    }
    const lowest = levels.reduce((a, b) => Math.max(a, b)) - DYNAMIC_RANGE;
    return levels.map((level) => (Math.max(level, lowest) + 4) / 4);
  };
}

/** The sound is mirrored at its start. */
function frameAt(samples: Int16Array, centre: number): Float32Array {
  return new Float32Array(FRAME).map((_, n) => (samples[Math.abs(centre - FRAME / 2 + n)] ?? 0) / FULL_SCALE);
}

/** One row of the Fourier transform, under a Hann window. A frame is short, and no power of two. */
function wave(shape: (angle: number) => number, bin: number): Float32Array {
  return Float32Array.from({ length: FRAME }, (_, n) => {
    const angle = (2 * Math.PI * n) / FRAME;
    return (shape(angle * bin) * (1 - Math.cos(angle))) / 2;
  });
}

/** Triangles of equal area, evenly spaced on Slaney's mel scale, which is linear below 1 kHz. */
function melFilters(bands: number): Float32Array[] {
  const logStep = Math.log(6.4) / 27;
  const highest = 15 + Math.log(SAMPLE_RATE / 2 / 1_000) / logStep;
  const edge = (index: number): number => {
    const mel = (highest * index) / (bands + 1);
    return mel < 15 ? (mel * 1_000) / 15 : 1_000 * Math.exp((mel - 15) * logStep);
  };
  return Array.from({ length: bands }, (_, band) => {
    const [low, peak, high] = [edge(band), edge(band + 1), edge(band + 2)];
    return Float32Array.from({ length: BINS }, (_, bin) => {
      const hertz = (bin * SAMPLE_RATE) / FRAME;
      const height = Math.min((hertz - low) / (peak - low), (high - hertz) / (high - peak));
      return (Math.max(0, height) * 2) / (high - low);
    });
  });
}

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += (a[index] ?? 0) * (b[index] ?? 0);
  return sum;
}

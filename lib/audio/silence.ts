import { FULL_SCALE, type Pcm } from "./pcm.js";

const FRAME_MS = 20;
/** Shorter than any word, and longer than the click of a button. */
const LEAST_SOUND_MS = 120;
const AUDIBLE_DB = -45;
/** A faint microphone still counts, if the voice stands clear of the room's noise. */
const FAINT_DB = -62;
const CLEAR_OF_NOISE_DB = 12;

export function isSilent(sound: Pcm): boolean {
  const levels = frameLevels(sound).sort();
  const noise = levels[Math.floor(levels.length / 4)] ?? 0;
  const threshold = Math.min(AUDIBLE_DB, Math.max(FAINT_DB, noise + CLEAR_OF_NOISE_DB));
  return levels.filter((level) => level > threshold).length * FRAME_MS < LEAST_SOUND_MS;
}

function frameLevels({ samples, sampleRate }: Pcm): Float64Array {
  const size = Math.round((sampleRate * FRAME_MS) / 1000);
  return Float64Array.from({ length: Math.floor(samples.length / size) }, (_, frame) =>
    decibels(samples.subarray(frame * size, (frame + 1) * size)),
  );
}

/** Measured around the mean, since a dead microphone can sit at a constant offset. */
function decibels(frame: Int16Array): number {
  let sum = 0;
  let squares = 0;
  for (let index = 0; index < frame.length; index++) {
    const sample = frame[index] ?? 0;
    sum += sample;
    squares += sample * sample;
  }
  const variance = Math.max(0, squares / frame.length - (sum / frame.length) ** 2);
  return 10 * Math.log10(variance / FULL_SCALE ** 2);
}

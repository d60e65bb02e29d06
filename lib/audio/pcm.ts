/** Mono sound as 16-bit samples. */
export interface Pcm {
  samples: Int16Array;
  sampleRate: number;
}

export const FULL_SCALE = 32_768;

/** Sound that cannot be used. The message is a sentence for users. */
export class AudioError extends Error {
  override readonly name = "AudioError";
}

/** The 16-bit sample nearest to a level from -1 to 1. Anything louder is clipped. */
export function toSample(level: number): number {
  return Math.max(-FULL_SCALE, Math.min(FULL_SCALE - 1, Math.round(level * FULL_SCALE)));
}

/** Reads headerless little-endian samples. Half a sample at the end is dropped. */
export function readSamples(bytes: Uint8Array): Int16Array {
  const samples = new Int16Array(bytes.length >> 1);
  new Uint8Array(samples.buffer).set(bytes.subarray(0, samples.byteLength));
  return samples;
}

export function joinSamples(parts: readonly Int16Array[]): Int16Array {
  const joined = new Int16Array(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    joined.set(part, offset);
    offset += part.length;
  }
  return joined;
}

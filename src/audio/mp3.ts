import { CLIP } from "./clip-format.js";
import type { Pcm } from "./pcm.js";
import { threadPool } from "./pool.js";

export interface EncodedClip {
  bytes: Uint8Array;
  mimeType: "audio/mpeg";
  durationMs: number;
}

const encoders = threadPool<Pcm, Uint8Array>("encode.js", Number.POSITIVE_INFINITY);

/** Encodes on another thread, first come first served. */
export async function encodeClip({ samples, sampleRate }: Pcm): Promise<EncodedClip> {
  // A view would take the whole buffer behind it to the thread.
  const bytes = await encoders.run({ samples: samples.slice(), sampleRate });
  return { bytes, mimeType: "audio/mpeg", durationMs: (bytes.length * 8) / CLIP.kilobitsPerSecond };
}

/** One MP3 file from clips that `encodeClip` made. Its length is the sum of theirs. */
export function joinClips(clips: Uint8Array[]): Uint8Array {
  return Buffer.concat(clips);
}

/** Starts the threads and has them compile the encoder, so that no listener waits for that. */
export async function warmUpEncoder(): Promise<void> {
  if (encoders.threads.length > 0) return;
  const sawtooth = Int16Array.from({ length: CLIP.sampleRate }, (_, index) => (index % 150) * 100);
  const sound = { samples: sawtooth, sampleRate: CLIP.sampleRate };
  await Promise.all(Array.from({ length: encoders.maxThreads }, () => encodeClip(sound)));
}

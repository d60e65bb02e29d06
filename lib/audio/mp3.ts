import type { Piscina } from "piscina";
import { threadPool } from "../background/threads.js";
import { CLIP } from "./format.js";
import type { Pcm } from "./pcm.js";

export interface EncodedClip {
  bytes: Uint8Array;
  mimeType: "audio/mpeg";
  durationMs: number;
}

/** `now`: a listener waits for the clip. `later`: it plays after another, and can give way. */
export type Urgency = "now" | "later";

const encoders = { now: encoder("now"), later: encoder("later") };

/** One thread encodes over fifty times faster than anyone speaks, and each costs memory. */
function encoder(urgency: Urgency): Piscina<Pcm, Uint8Array> {
  return threadPool("lib/audio/threads/encode.js", {
    maxThreads: 1,
    idleTimeout: Number.POSITIVE_INFINITY,
    workerData: urgency,
  });
}

/** Encodes on another thread. */
export async function encodeClip(
  { samples, sampleRate }: Pcm,
  urgency: Urgency = "now",
): Promise<EncodedClip> {
  // A view would take the whole buffer behind it to the thread.
  const bytes = await encoders[urgency].run({ samples: samples.slice(), sampleRate });
  return { bytes, mimeType: "audio/mpeg", durationMs: (bytes.length * 8) / CLIP.kilobitsPerSecond };
}

/** One MP3 file from clips that `encodeClip` made. Its length is the sum of theirs. */
export function joinClips(clips: Uint8Array[]): Uint8Array {
  return Buffer.concat(clips);
}

/** Starts the threads and has them compile the encoder, so that no listener waits for that. */
export async function warmUpEncoder(): Promise<void> {
  if (encoders.now.threads.length > 0) return;
  const sawtooth = Int16Array.from({ length: CLIP.sampleRate }, (_, index) => (index % 150) * 100);
  const sound = { samples: sawtooth, sampleRate: CLIP.sampleRate };
  await Promise.all([encodeClip(sound, "now"), encodeClip(sound, "later")]);
}

import type { Piscina } from "piscina";
import { threadPool } from "../background/threads.js";
import { CLIP, frameLength } from "./format.js";
import { durationMsOf, lengthFrame, type Mp3 } from "./frames.js";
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
function encoder(urgency: Urgency): Piscina<Pcm | Mp3, Uint8Array> {
  return threadPool("lib/audio/threads/encode.js", {
    maxThreads: 1,
    idleTimeout: Number.POSITIVE_INFINITY,
    workerData: urgency,
  });
}

/** Levels a voice and, unless it is an MP3 already, encodes it. Both happen on another thread. */
export async function makeClip(sound: Pcm | Mp3, urgency: Urgency = "now"): Promise<EncodedClip> {
  // A view would take the whole buffer behind it to the thread.
  const task = "samples" in sound ? { ...sound, samples: sound.samples.slice() } : sound;
  const bytes = await encoders[urgency].run(task);
  return { bytes, mimeType: "audio/mpeg", durationMs: durationMsOf(bytes) };
}

/** One MP3 file from clips that `makeClip` made. Their bit rates differ only if their providers did. */
export function joinClips(clips: Uint8Array[]): Uint8Array {
  const isMixed = new Set(clips.map(frameLength)).size > 1;
  return Buffer.concat(isMixed ? [lengthFrame(clips), ...clips] : clips);
}

/** Starts the threads and has them compile their codecs, so that no listener waits for that. */
export async function warmUpEncoder(): Promise<void> {
  if (encoders.now.threads.length > 0) return;
  const sawtooth = Int16Array.from({ length: CLIP.sampleRate }, (_, index) => (index % 150) * 100);
  const sound = { samples: sawtooth, sampleRate: CLIP.sampleRate };
  const warmUp = async (urgency: Urgency): Promise<EncodedClip> =>
    makeClip({ frames: (await makeClip(sound, urgency)).bytes }, urgency);
  await Promise.all([warmUp("now"), warmUp("later")]);
}

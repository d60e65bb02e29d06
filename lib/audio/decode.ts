import { threadPool } from "../background/threads.js";
import { audioFormat } from "./format.js";
import { AudioError, type Pcm } from "./pcm.js";
import type { Decoded, DecodeTask } from "./threads/decode.js";

const IDLE_MS = 60_000;
const DEADLINE_MS = 60_000;

/** Apart from the encoders, so that a long upload never delays a voice. */
const decoders = threadPool<DecodeTask, Decoded>("lib/audio/threads/decode.js", {
  maxThreads: 2,
  idleTimeout: IDLE_MS,
});

/**
 * Decodes a file on another thread. Null if it is audio in a codec that we have no decoder for.
 * Throws an `AudioError` if it is not audio, damaged or too long.
 */
export async function decodeAudio(
  bytes: Uint8Array,
  wanted: Pick<DecodeTask, "sampleRate" | "maxSeconds">,
): Promise<Pcm | null> {
  const format = audioFormat(bytes);
  if (!format)
    throw new AudioError("The file is not audio in a known format: use WAV, MP3, FLAC, Ogg, WebM or M4A.");
  const task = { bytes: new Uint8Array(bytes), format, ...wanted };
  const decoded = await decoders.run(task, { signal: AbortSignal.timeout(DEADLINE_MS) });
  if ("problem" in decoded) throw new AudioError(decoded.problem);
  return decoded.sound;
}

import type { AudioFormat } from "../format.js";
import { AudioError, joinSamples, type Pcm, toSample } from "../pcm.js";
import { resample } from "../resample.js";
import { readWav } from "../wav.js";
import type { Block } from "./codecs.js";

export interface DecodeTask {
  bytes: Uint8Array;
  format: AudioFormat;
  sampleRate: number;
  maxSeconds: number;
}

/** `sound` is null when the file is whole but we have no decoder for its codec. */
export type Decoded = { sound: Pcm | null } | { problem: string };

/** Problems are returned, since an error loses its class on the way out of a thread. */
export default async function decode(task: DecodeTask): Promise<Decoded> {
  try {
    const sound = task.format === "wav" ? readWav(task.bytes) : await readCompressed(task);
    if (!sound) return { sound };
    checkLength(sound.samples.length / sound.sampleRate, task);
    return { sound: resample(sound, task.sampleRate) };
  } catch (error) {
    if (error instanceof AudioError) return { problem: error.message };
    return { problem: `The ${task.format.toUpperCase()} file is damaged, and cannot be decoded.` };
  }
}

async function readCompressed(task: DecodeTask): Promise<Pcm | null> {
  const { openCompressed } = await import("./codecs.js");
  const opened = await openCompressed(task.bytes, task.format);
  if (!("seconds" in opened)) return collect(opened, task);
  checkLength(opened.seconds, task);
  return null;
}

async function collect(blocks: AsyncIterable<Block>, task: DecodeTask): Promise<Pcm> {
  const parts: Int16Array[] = [];
  let sampleRate: number | undefined;
  let seconds = 0;
  for await (const block of blocks) {
    const part = mixDown(block);
    if (part.samples.length === 0) continue;
    seconds += part.samples.length / part.sampleRate;
    checkLength(seconds, task);
    sampleRate ??= part.sampleRate;
    parts.push(resample(part, sampleRate).samples);
  }
  if (!sampleRate) throw new Error("No frame could be decoded");
  return { samples: joinSamples(parts), sampleRate };
}

export function mixDown({ channelData, sampleRate }: Block): Pcm {
  const samples = new Int16Array(channelData[0]?.length ?? 0);
  for (let index = 0; index < samples.length; index++) {
    let sum = 0;
    for (const channel of channelData) sum += channel[index] ?? 0;
    samples[index] = toSample(sum / channelData.length);
  }
  return { samples, sampleRate };
}

function checkLength(seconds: number, { maxSeconds }: DecodeTask): void {
  // Encoders pad the end, which must not push a file of just the allowed length over it.
  if (seconds > maxSeconds + 0.5)
    throw new AudioError(`The audio is too long: the most is ${maxSeconds} seconds.`);
}

import { getPriority, setPriority } from "node:os";
import { workerData } from "piscina";
import { createMp3Encoder } from "wasm-media-encoders";
import { CLIP } from "../format.js";
import { FULL_SCALE, type Pcm } from "../pcm.js";
import { resample } from "../resample.js";

const GIVING_WAY = 10;

// Only Linux has a priority for each thread. Elsewhere this would slow the whole process.
if (workerData === "later" && process.platform === "linux") setPriority(Math.max(getPriority(), GIVING_WAY));

const lame = await createMp3Encoder();

export default function encode(sound: Pcm): Uint8Array {
  const { sampleRate, kilobitsPerSecond } = CLIP;
  const { samples } = resample(sound, sampleRate);
  lame.configure({ channels: 1, sampleRate, outputSampleRate: sampleRate, bitrate: kilobitsPerSecond });
  // What the encoder returns is its own memory, which its next call overwrites.
  const frames: Uint8Array[] = [];
  for (let start = 0; start < samples.length; start += sampleRate) {
    frames.push(lame.encode([toLevels(samples.subarray(start, start + sampleRate))]).slice());
  }
  return new Uint8Array(Buffer.concat([...frames, lame.finalize()]));
}

function toLevels(samples: Int16Array): Float32Array {
  const levels = new Float32Array(samples.length);
  for (let index = 0; index < samples.length; index++) levels[index] = (samples[index] ?? 0) / FULL_SCALE;
  return levels;
}

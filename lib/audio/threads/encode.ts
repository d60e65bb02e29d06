import { MPEGDecoder } from "mpg123-decoder";
import { workerData } from "piscina";
import { createMp3Encoder } from "wasm-media-encoders";
import { giveWay } from "../../background/priority.js";
import { CLIP } from "../format.js";
import type { Mp3 } from "../frames.js";
import { levelled, levelledFrames } from "../level.js";
import { FULL_SCALE, type Pcm } from "../pcm.js";
import { resample } from "../resample.js";
import { mixDown } from "./decode.js";

// Only Linux has a priority for each thread. Elsewhere this would slow the whole process.
if (workerData === "later" && process.platform === "linux") giveWay();

const lame = await createMp3Encoder();
const decoder = new MPEGDecoder({ enableGapless: false });
await decoder.ready;

/** A levelled clip. An MP3 is decoded only to be measured. */
export default async function makeClip(sound: Pcm | Mp3): Promise<Uint8Array> {
  if ("samples" in sound) return encode(levelled(sound));
  const channelData = decoder.decode(sound.frames).channelData.slice(0, 1);
  // Or the end of this clip would sound on into the next.
  await decoder.reset();
  return new Uint8Array(levelledFrames(sound, mixDown({ channelData, sampleRate: CLIP.sampleRate })));
}

function encode(sound: Pcm): Uint8Array {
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

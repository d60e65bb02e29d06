import { createMp3Encoder } from "wasm-media-encoders";
import { CLIP } from "../clip-format.js";
import { FULL_SCALE, type Pcm } from "../pcm.js";
import { resample } from "../resample.js";

const lame = await createMp3Encoder();

export default function encode(sound: Pcm): Uint8Array {
  const { sampleRate, kilobitsPerSecond } = CLIP;
  const { samples } = resample(sound, sampleRate);
  lame.configure({ channels: 1, sampleRate, outputSampleRate: sampleRate, bitrate: kilobitsPerSecond });
  // What the encoder returns is its own memory, which its next call overwrites.
  const frames: Uint8Array[] = [];
  for (let start = 0; start < samples.length; start += sampleRate) {
    const second = new Float32Array(samples.subarray(start, start + sampleRate));
    frames.push(lame.encode([second.map((sample) => sample / FULL_SCALE)]).slice());
  }
  return new Uint8Array(Buffer.concat([...frames, lame.finalize()]));
}

import { setTimeout } from "node:timers/promises";
import { createMp3Encoder } from "wasm-media-encoders";
import { readSamples } from "../../lib/audio/pcm.js";
import { writeWav } from "../../lib/audio/wav.js";
import type { Call, Handler, StandIn } from "./server.js";

export const MS_PER_CHARACTER = 65;

export interface SpeechStandInOptions {
  /** Whether to take as long as the benchmark's model of a vendor: 0.3 s plus 4 ms a character. */
  latency?: boolean;
}

export interface SpeechStandIn extends StandIn {
  /** The settings that point Soundcheck at this server. */
  env: Record<string, string>;
}

export async function thinkAbout(text: string, { latency }: SpeechStandInOptions) {
  if (latency) await setTimeout(300 + 4 * text.length);
}

/** List the voices high and low by turns, and each gets a pitch of its own, in hertz. */
export function pitches(...voices: string[]): Map<string, number> {
  return new Map(voices.map((voice, index) => [voice, (index % 2 ? 100 : 220) + 5 * index]));
}

const oneSecondOf = new Map<string, Uint8Array>();

/** Headerless 16-bit samples that last as long as the text would. */
export function tone(text: string, hertz: number, sampleRate = 24_000): Buffer {
  const key = `${hertz}/${sampleRate}`;
  const wave = (_: unknown, index: number) => 8_000 * Math.sin((2 * Math.PI * hertz * index) / sampleRate);
  const second = oneSecondOf.get(key) ?? new Uint8Array(Int16Array.from({ length: sampleRate }, wave).buffer);
  oneSecondOf.set(key, second);
  return Buffer.alloc(2 * Math.round((text.length * MS_PER_CHARACTER * sampleRate) / 1000), second);
}

export function wavHeader(sampleRate: number, dataBytes: number, extraChunk = Buffer.alloc(0)): Buffer {
  const header = writeWav({ samples: new Int16Array(), sampleRate });
  header.writeUInt32LE(Math.min(0xffff_ffff, dataBytes + 36 + extraChunk.length), 4);
  header.writeUInt32LE(dataBytes, 40);
  return Buffer.concat([header.subarray(0, 36), extraChunk, header.subarray(36)]);
}

/** A WAV file as vendors stream it: with placeholders for sizes, and a header longer than 44 bytes. */
export function streamedWav(samples: Buffer, sampleRate = 24_000): Buffer {
  const software = Buffer.from("LIST\x12\0\0\0INFOISFT\x06\0\0\0voice\0", "latin1");
  return Buffer.concat([wavHeader(sampleRate, 0xffff_ffff, software), samples]);
}

const lame = await createMp3Encoder();

/** An MP3 file as vendors send it: with a tag in front. */
export function taggedMp3(samples: Buffer, bitrate: 48 | 128): Buffer {
  lame.configure({ channels: 1, sampleRate: 24_000, outputSampleRate: 24_000, bitrate });
  const levels = Float32Array.from(readSamples(samples), (sample) => sample / 32_768);
  const tag = Buffer.from("ID3\x04\0\0\0\0\0\x11TSSE\0\0\0\x07\0\0\x03voice\0", "latin1");
  return Buffer.concat([tag, lame.encode([levels]).slice(), lame.finalize()]);
}

/** Sends the start of a reply, and then nothing. */
export const stallBody: Handler = (_call, response) => response.writeHead(200).write(Buffer.alloc(1_001));

/** Sends the start of a reply, and then drops the connection. */
export const cutBody: Handler = (_call, response) =>
  response.writeHead(200).write(Buffer.alloc(1_001), () => response.destroy());

/** The fields of a transcription request. `file` is missing unless its name has an extension that vendors take. */
export async function readUpload(call: Call) {
  const headers = { "content-type": call.headers["content-type"] ?? "" };
  const form = await new Response(new Uint8Array(call.raw), { headers }).formData();
  const file = form.get("file");
  const accepted = file instanceof File && /\.(flac|mp3|mp4|m4a|ogg|wav|webm)$/.test(file.name);
  return { model: String(form.get("model")), file: accepted ? file : undefined };
}

import { AudioError, type Pcm, readSamples, toSample } from "./pcm.js";

const INTEGER = 1;
const FLOAT = 3;
const EXTENSIBLE = 0xfffe;
const HEADER_BYTES = 44;

/** Reads one sample as a level from -1 to 1. */
type LevelReader = (data: Buffer, offset: number) => number;

const READERS = new Map<string, LevelReader>([
  [`${INTEGER}/8`, (data, offset) => (data.readUInt8(offset) - 2 ** 7) / 2 ** 7],
  [`${INTEGER}/16`, (data, offset) => data.readInt16LE(offset) / 2 ** 15],
  [`${INTEGER}/24`, (data, offset) => data.readIntLE(offset, 3) / 2 ** 23],
  [`${INTEGER}/32`, (data, offset) => data.readInt32LE(offset) / 2 ** 31],
  [`${FLOAT}/32`, (data, offset) => data.readFloatLE(offset)],
  [`${FLOAT}/64`, (data, offset) => data.readDoubleLE(offset)],
]);

interface Layout {
  channels: number;
  sampleRate: number;
  sampleBytes: number;
  read: LevelReader;
}

/** Reads a WAV file of integers or floats, at its own rate, with its channels mixed to one. */
export function readWav(bytes: Uint8Array): Pcm {
  const { format, data } = findChunks(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  const layout = readLayout(format);
  const plain = layout.channels === 1 && layout.sampleBytes === 2;
  return { samples: plain ? readSamples(data) : mixDown(data, layout), sampleRate: layout.sampleRate };
}

export function writeWav({ samples, sampleRate }: Pcm): Buffer {
  const header = Buffer.alloc(HEADER_BYTES);
  header.write("RIFF", 0);
  header.writeUInt32LE(HEADER_BYTES - 8 + samples.byteLength, 4);
  header.write("WAVEfmt ", 8);
  header.writeUInt32LE(16, 16);
  header.writeUInt16LE(INTEGER, 20);
  header.writeUInt16LE(1, 22);
  header.writeUInt32LE(sampleRate, 24);
  header.writeUInt32LE(sampleRate * 2, 28);
  header.writeUInt16LE(2, 32);
  header.writeUInt16LE(16, 34);
  header.write("data", 36);
  header.writeUInt32LE(samples.byteLength, 40);
  return Buffer.concat([header, new Uint8Array(samples.buffer, samples.byteOffset, samples.byteLength)]);
}

function findChunks(file: Buffer): { format: Buffer; data: Buffer } {
  let format: Buffer | undefined;
  for (let start = 20; start <= file.length; ) {
    const name = file.toString("latin1", start - 8, start - 4);
    const size = file.readUInt32LE(start - 4);
    if (name === "fmt " && size >= 16) format = file.subarray(start, start + size);
    // A stream's header is written before its length is known: the size is then 0, or past the end.
    if (name === "data" && format)
      return { format, data: file.subarray(start, size ? start + size : undefined) };
    start += size + (size % 2) + 8;
  }
  throw new AudioError("The WAV file is damaged: its header is incomplete.");
}

function readLayout(format: Buffer): Layout {
  const tag = format.readUInt16LE(0);
  const encoding = tag === EXTENSIBLE && format.length >= 26 ? format.readUInt16LE(24) : tag;
  const channels = format.readUInt16LE(2);
  const sampleRate = format.readUInt32LE(4);
  const bits = format.readUInt16LE(14);
  const read = READERS.get(`${encoding}/${bits}`);
  if (!read) throw new AudioError("The WAV file is compressed. Save it as plain (PCM) WAV.");
  if (channels === 0 || sampleRate < 4_000 || sampleRate > 384_000) {
    throw new AudioError(`The WAV file is damaged: it states ${channels} channels at ${sampleRate} Hz.`);
  }
  return { channels, sampleRate, sampleBytes: bits / 8, read };
}

function mixDown(data: Buffer, { channels, sampleBytes, read }: Layout): Int16Array {
  const samples = new Int16Array(Math.floor(data.length / (channels * sampleBytes)));
  for (let index = 0, offset = 0; index < samples.length; index++) {
    let sum = 0;
    for (let channel = 0; channel < channels; channel++, offset += sampleBytes) sum += read(data, offset);
    samples[index] = toSample(sum / channels);
  }
  return samples;
}

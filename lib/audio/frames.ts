// A vendor's MP3 is kept as it comes, since encoding costs ten times what decoding does.
import { CLIP, frameLength } from "./format.js";

/** A bare run of mono frames at the clips' sample rate. They have one bit rate, and so one size. */
export interface Mp3 {
  frames: Uint8Array;
}

const FRAME_SAMPLES = 576;
/** The header, and the side information that says how to read the rest. */
const LEAD_BYTES = 13;
/** A frame's data can begin this far back, in the frames before it. */
const RESERVOIR_BYTES = 255;
/** With room to state a length. */
const SMALLEST_FRAME = 48;
const DECIBELS_A_STEP = 1.5;
const HAS_FRAMES_AND_BYTES = 3;

/** The frames of a file, without its tags. Null unless it could be joined to other clips as it is. */
export function plainMp3(file: Uint8Array): Mp3 | null {
  const text = (from: number, length: number): string =>
    String.fromCharCode(...file.subarray(from, from + length));
  let start =
    text(0, 3) === "ID3" ? 10 + file.subarray(6, 10).reduce((size, byte) => size * 128 + byte, 0) : 0;
  if (["Xing", "Info"].includes(text(start + LEAD_BYTES, 4))) start += frameLength(file.subarray(start));
  const end = file.length - (text(file.length - 128, 3) === "TAG" ? 128 : 0);
  const frames = new Uint8Array(file.subarray(start, end));
  const size = frameLength(frames);
  const isWhole = (frame: Uint8Array): boolean => frame.length === size && frameLength(frame) === size;
  return size >= SMALLEST_FRAME && split(frames).every((frame) => isWhole(frame) && isPlain(frame))
    ? { frames }
    : null;
}

function split(frames: Uint8Array): Uint8Array[] {
  const size = frameLength(frames);
  return Array.from({ length: Math.ceil(frames.length / size) }, (_, index) =>
    frames.subarray(index * size, (index + 1) * size),
  );
}

/** MPEG-2 with no checksum, at 24 kHz, in mono. */
function isPlain([, kind, rates = 0, mode = 0]: Uint8Array): boolean {
  return kind === 0xf3 && (rates & 0x0c) === 0x04 && mode >> 6 === 3;
}

export function durationMsOf(clip: Uint8Array): number {
  return ((clip.length / frameLength(clip)) * FRAME_SAMPLES * 1000) / CLIP.sampleRate;
}

/** The frames that hold the samples from `start` to `end`, louder by up to `gain`, and then `pause` samples of silence. */
export function editFrames(
  mp3: Mp3,
  { start, end, gain, pause }: { start: number; end: number; gain: number; pause: number },
): Uint8Array {
  const frames = split(mp3.frames);
  const [model = new Uint8Array()] = frames;
  const first = Math.floor(start / FRAME_SAMPLES);
  const steps = Math.floor((20 * Math.log10(gain)) / DECIBELS_A_STEP);
  const reservoir = frames.slice(
    Math.max(0, first - Math.ceil(RESERVOIR_BYTES / (model.length - LEAD_BYTES))),
    first,
  );
  const silence = emptied(model);
  return Buffer.concat([
    ...reservoir.map(muted),
    ...frames.slice(first, Math.ceil(end / FRAME_SAMPLES)).map((frame) => amplified(frame, steps)),
    ...Array.from({ length: Math.round(pause / FRAME_SAMPLES) }, () => silence),
  ]);
}

/** A first frame that states the length of these clips together, which a player cannot work out from mixed bit rates. */
export function lengthFrame(clips: readonly Uint8Array[]): Uint8Array {
  const frames = clips.flatMap(split);
  const frame = Buffer.from(emptied(frames[0] ?? new Uint8Array()));
  frame.write("Xing", LEAD_BYTES);
  const bytes = clips.reduce((sum, { length }) => sum + length, frame.length);
  for (const [index, value] of [HAS_FRAMES_AND_BYTES, frames.length, bytes].entries())
    frame.writeUInt32BE(value, LEAD_BYTES + 4 * (index + 1));
  return frame;
}

/** Silent, but it still holds the data that later frames look back for. */
function muted(frame: Uint8Array): Uint8Array {
  return new Uint8Array(frame).fill(0, 4, LEAD_BYTES);
}

/** Silent, with nothing left but its header. */
function emptied(frame: Uint8Array): Uint8Array {
  return muted(frame).fill(0, LEAD_BYTES);
}

/** A frame states its loudness in one byte, which begins 30 bits into its side information. */
function amplified(frame: Uint8Array, steps: number): Uint8Array {
  const copy = new Uint8Array(frame);
  const view = new DataView(copy.buffer);
  const bits = view.getUint16(7);
  const level = Math.max(0, Math.min(255, ((bits >> 2) & 0xff) + steps));
  view.setUint16(7, (bits & 0xfc03) | (level << 2));
  return copy;
}

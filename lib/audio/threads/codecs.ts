import { FLACDecoder } from "@wasm-audio-decoders/flac";
import { OggVorbisDecoder } from "@wasm-audio-decoders/ogg-vorbis";
import {
  BufferSource,
  EncodedPacketSink,
  FLAC,
  Input,
  type InputAudioTrack,
  MATROSKA,
  MP4,
  OGG,
  QTFF,
  WEBM,
} from "mediabunny";
import { MPEGDecoder } from "mpg123-decoder";
import { OpusDecoder } from "opus-decoder";
import type { AudioFormat } from "../format.js";
import { AudioError } from "../pcm.js";

/** A short stretch of decoded sound. A few bytes can stand for hours, so no file is decoded in one go. */
export interface Block {
  channelData: Float32Array[];
  sampleRate: number;
}

const CHUNK_BYTES = 8_192;

// The decoders print a complaint for each damaged frame, which would flood the log. This is their thread alone.
console.error = (): void => {};

/** The file's sound, or its length in seconds if we have no decoder for its codec (such as AAC). */
export async function openCompressed(
  bytes: Uint8Array,
  format: AudioFormat,
): Promise<AsyncIterable<Block> | { seconds: number }> {
  if (format === "mp3") return using(new MPEGDecoder(), chunks(bytes), (mp3, chunk) => mp3.decode(chunk));
  const input = new Input({
    source: new BufferSource(bytes),
    formats: [OGG, WEBM, MATROSKA, FLAC, MP4, QTFF],
  });
  const track = await input.getPrimaryAudioTrack();
  if (!track) throw new AudioError("The file has no sound track.");
  const codec = await track.getCodec();
  if (codec === "opus") {
    return using(new OpusDecoder(), packets(track), (opus, packet) => opus.decodeFrame(packet));
  }
  if (codec === "flac") {
    return using(new FLACDecoder(), packets(track), (flac, packet) => flac.decodeFrames([packet]));
  }
  if (codec === "vorbis" && format === "ogg") {
    return using(new OggVorbisDecoder(), [...chunks(bytes), null], (vorbis, chunk) =>
      chunk ? vorbis.decode(chunk) : vorbis.flush(),
    );
  }
  return { seconds: await track.computeDuration() };
}

async function* using<Decoder extends { ready: Promise<void>; free(): void }, Piece>(
  decoder: Decoder,
  pieces: Iterable<Piece> | AsyncIterable<Piece>,
  decode: (decoder: Decoder, piece: Piece) => Block | Promise<Block>,
): AsyncGenerator<Block> {
  await decoder.ready;
  try {
    for await (const piece of pieces) yield await decode(decoder, piece);
  } finally {
    decoder.free();
  }
}

function* chunks(bytes: Uint8Array): Generator<Uint8Array> {
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES)
    yield bytes.slice(start, start + CHUNK_BYTES);
}

async function* packets(track: InputAudioTrack): AsyncGenerator<Uint8Array> {
  for await (const packet of new EncodedPacketSink(track).packets()) yield packet.data;
}

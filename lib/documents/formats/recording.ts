import {
  ALL_FORMATS,
  BufferSource,
  BufferTarget,
  EncodedAudioPacketSource,
  type EncodedPacket,
  EncodedPacketSink,
  Input,
  type InputAudioTrack,
  Mp4OutputFormat,
  Output,
} from "mediabunny";
import type { AudioFormat } from "../../audio/format.js";
import { AudioError, joinSamples, type Pcm } from "../../audio/pcm.js";
import { resample } from "../../audio/resample.js";
import { isSilent } from "../../audio/silence.js";
import { type Block, openCompressed } from "../../audio/threads/codecs.js";
import { mixDown } from "../../audio/threads/decode.js";
import { readWav, writeWav } from "../../audio/wav.js";
import { LIMITS } from "../../contract/limits.js";
import { splitAtPauses } from "../../providers/transcription/whisper-windows.js";
import { type Clip, type ReadFile, UnreadableFileError } from "../reader.js";
import { refusals } from "../refusals.js";

const SAMPLE_RATE = 16_000;
/** How much is decoded before it is made smaller, and how long a clip is that cannot be cut at a pause. */
const STRETCH_SECONDS = 60;

/** Cuts a recording into clips. Transcribers give no times, so a clip's start is the time of its words. */
export async function readRecording(bytes: Buffer, format: AudioFormat): Promise<ReadFile> {
  try {
    const clips = await clipsOf(bytes, format);
    if (clips.length === 0) throw refusals.noWordsHeard();
    return { sections: [], pages: null, warnings: [], clips };
  } catch (error) {
    throw error instanceof AudioError ? new UnreadableFileError(error.message) : error;
  }
}

async function clipsOf(bytes: Buffer, format: AudioFormat): Promise<Clip[]> {
  if (format === "wav") return cutAtPauses([readWav(bytes)]);
  const track = await new Input({
    source: new BufferSource(bytes),
    formats: ALL_FORMATS,
  }).getPrimaryAudioTrack();
  if (!track) throw refusals.noWordsHeard();
  checkLength(await track.computeDuration());
  const blocks = await openCompressed(bytes, format);
  return "seconds" in blocks ? cutUndecoded(track) : cutAtPauses(stretchesOf(blocks));
}

function checkLength(seconds: number): void {
  if (seconds > LIMITS.documentSeconds) throw refusals.tooLongToHear();
}

async function* stretchesOf(blocks: AsyncIterable<Block>): AsyncGenerator<Pcm> {
  let parts: Int16Array[] = [];
  let length = 0;
  let sampleRate = 0;
  for await (const block of blocks) {
    const part = mixDown(block);
    if (part.samples.length === 0) continue;
    sampleRate ||= part.sampleRate;
    parts.push(resample(part, sampleRate).samples);
    length += part.samples.length;
    if (length < STRETCH_SECONDS * sampleRate) continue;
    yield { samples: joinSamples(parts), sampleRate };
    [parts, length] = [[], 0];
  }
  if (length > 0) yield { samples: joinSamples(parts), sampleRate };
}

async function cutAtPauses(stretches: Iterable<Pcm> | AsyncIterable<Pcm>): Promise<Clip[]> {
  const clips: Clip[] = [];
  let seconds = 0;
  function keep(samples: Int16Array): void {
    const sound = { samples, sampleRate: SAMPLE_RATE };
    // Transcribers make up words for silence.
    if (!isSilent(sound)) clips.push({ seconds, bytes: writeWav(sound) });
    seconds += samples.length / SAMPLE_RATE;
  }
  let rest: Int16Array = new Int16Array();
  for await (const stretch of stretches) {
    checkLength(seconds + stretch.samples.length / stretch.sampleRate);
    const windows = splitAtPauses(joinSamples([rest, resample(stretch, SAMPLE_RATE).samples]));
    rest = windows.pop() ?? rest;
    windows.forEach(keep);
  }
  keep(rest);
  return clips;
}

/** AAC has no decoder under a licence that suits, so its packets are copied into short files for a vendor. */
async function cutUndecoded(track: InputAudioTrack): Promise<Clip[]> {
  const [codec, decoderConfig] = [await track.getCodec(), await track.getDecoderConfig()];
  if (codec !== "aac" || !decoderConfig)
    throw refusals.unsupported("a recording in a rare codec", "Save it as MP3.");
  const duration = await track.computeDuration();
  const clipSeconds = duration / Math.ceil(duration / STRETCH_SECONDS);
  const groups: EncodedPacket[][] = [];
  for await (const packet of new EncodedPacketSink(track).packets()) {
    const at = Math.max(0, Math.floor(packet.timestamp / clipSeconds));
    groups[at] ??= [];
    groups[at].push(packet);
  }
  const clips: Clip[] = [];
  for (const packets of groups.filter(Boolean)) {
    const start = packets[0]?.timestamp ?? 0;
    const output = new Output({ format: new Mp4OutputFormat(), target: new BufferTarget() });
    const source = new EncodedAudioPacketSource(codec);
    output.addAudioTrack(source);
    await output.start();
    for (const packet of packets)
      await source.add(packet.clone({ timestamp: packet.timestamp - start }), { decoderConfig });
    await output.finalize();
    clips.push({ seconds: Math.max(0, start), bytes: new Uint8Array(output.target.buffer ?? []) });
  }
  return clips;
}

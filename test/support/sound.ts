import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { type Pcm, readSamples } from "../../lib/audio/pcm.js";

const run = promisify(execFile);

const LOWEST_HERTZ = 60;
const HIGHEST_HERTZ = 400;
/** Below this, in decibels of full scale, a listener hears next to nothing. */
export const AUDIBLE_DB = -40;

export function durationMs({ samples, sampleRate }: Pcm): number {
  return (samples.length / sampleRate) * 1000;
}

/** The mean level in decibels of full scale: about -20 for speech, and -Infinity for silence. */
export function loudnessDb({ samples }: Pick<Pcm, "samples">): number {
  const energy = samples.reduce((sum, sample) => sum + sample * sample, 0);
  return 10 * Math.log10(energy / Math.max(1, samples.length) / 32_768 ** 2);
}

/** The median pitch of the voiced stretches, by autocorrelation. NaN if nothing is voiced. */
export function pitchHz({ samples, sampleRate }: Pcm): number {
  const size = Math.round(sampleRate * 0.05);
  const hop = Math.max(size, Math.floor(samples.length / 40));
  const found: number[] = [];
  for (let start = 0; start + size <= samples.length; start += hop) {
    const frame = samples.subarray(start, start + size);
    const period = loudnessDb({ samples: frame }) > AUDIBLE_DB && periodOf(frame, sampleRate);
    if (period) found.push(sampleRate / period);
  }
  return found.sort((a, b) => a - b)[found.length >> 1] ?? Number.NaN;
}

/** The lag at which the frame is most like itself. Longer lags overlap less, so a period beats its multiples. */
function periodOf(frame: Int16Array, sampleRate: number): number | undefined {
  const likeness = (lag: number) => {
    let sum = 0;
    for (let at = lag; at < frame.length; at++) sum += frame[at] * frame[at - lag];
    return sum;
  };
  let best = { lag: 0, likeness: 0.4 * likeness(0) };
  for (let lag = Math.floor(sampleRate / HIGHEST_HERTZ); lag <= sampleRate / LOWEST_HERTZ; lag++) {
    const value = likeness(lag);
    if (value > best.likeness) best = { lag, likeness: value };
  }
  return best.lag || undefined;
}

/** Measures an audio file with ffprobe and ffmpeg, which share no code with what made it. */
export function measureAudio(bytes: Uint8Array) {
  return withFile(bytes, async (file) => {
    const decode = ["-v", "error", "-i", file, "-ac", "1", "-ar", "16000", "-f", "s16le", "-"];
    const [stated, decoded] = await Promise.all([
      run("ffprobe", ["-v", "error", "-show_entries", "format=duration", "-of", "csv=p=0", file]),
      run("ffmpeg", decode, { encoding: "buffer", maxBuffer: 2 ** 28 }),
    ]);
    const sound = { samples: readSamples(decoded.stdout), sampleRate: 16_000 };
    return {
      /** What a player shows. */
      durationMs: Number(stated.stdout) * 1000,
      /** What a player plays. */
      playedMs: durationMs(sound),
      decoderErrors: String(decoded.stderr),
      pitchHz: pitchHz(sound),
      loudnessDb: loudnessDb(sound),
    };
  });
}

/** The same sound as ffmpeg writes it with these output options, such as `-f ogg -c:a libopus`. */
export function convertAudio(bytes: Uint8Array, options: string): Promise<Buffer> {
  return withFile(bytes, async (file) => {
    await run("ffmpeg", ["-v", "error", "-i", file, ...options.split(" "), `${file}.out`]);
    return readFile(`${file}.out`);
  });
}

async function withFile<Result>(bytes: Uint8Array, use: (file: string) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), "soundcheck-audio-"));
  try {
    await writeFile(join(folder, "audio"), bytes);
    return await use(join(folder, "audio"));
  } finally {
    await rm(folder, { recursive: true });
  }
}

export function sine(hertz: number, seconds: number, sampleRate = 24_000, amplitude = 8_000): Pcm {
  const samples = new Int16Array(Math.round(seconds * sampleRate));
  return {
    samples: samples.map((_, at) => amplitude * Math.sin((2 * Math.PI * hertz * at) / sampleRate)),
    sampleRate,
  };
}

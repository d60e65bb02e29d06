import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decodeRecording, recordingFormat, recordingProblem } from "../../../lib/audio/recording.js";
import { writeWav } from "../../../lib/audio/wav.js";
import { LIMITS } from "../../../lib/contract/limits.js";
import { whisperTranscriber } from "../../../lib/providers/transcription/whisper.js";
import { convertAudio, durationMs, loudnessDb, pitchHz, sine } from "../../support/sound.js";

const VOICE = sine(180, 2);
const WAV = writeWav(VOICE);

describe.each([
  ["wav", "-f wav -c:a pcm_u8 -ar 8000"],
  ["wav", "-f wav -c:a pcm_s24le -ar 44100 -af pan=stereo|c0=c0|c1=c0"],
  ["wav", "-f wav -c:a pcm_f32le -ar 48000"],
  ["mp3", "-f mp3 -ar 44100 -af pan=stereo|c0=c0|c1=c0"],
  ["mp3", "-f mp3 -ar 8000 -id3v2_version 0"],
  ["flac", "-f flac -ar 44100"],
  ["ogg", "-f ogg -c:a libopus"],
  ["ogg", "-f ogg -c:a libvorbis"],
  // With no length in its header, as a browser records it.
  ["webm", "-f webm -c:a libopus -live 1 -af pan=stereo|c0=c0|c1=c0"],
])("a recording in %s (%s)", (format, options) => {
  let converting: Promise<Buffer>;
  const file = () => {
    converting ??= convertAudio(WAV, options);
    return converting;
  };

  test("is recognised, accepted and decoded to 16 kHz", async () => {
    expect(recordingFormat(await file())).toBe(format);
    expect(await recordingProblem(await file())).toBeNull();

    const sound = await decodeRecording(await file());
    expect(sound.sampleRate).toBe(16_000);
    expect(durationMs(sound)).toBeCloseTo(2_000, -2);
    expect(pitchHz(sound)).toBeCloseTo(180, -1);
    expect(Math.abs(loudnessDb(sound) - loudnessDb(VOICE))).toBeLessThan(1);
  });

  test("gets a sentence or passes, however it is cut or damaged", async () => {
    const whole = await file();
    const damage = fc.array(fc.tuple(fc.nat(300), fc.nat(255)), { maxLength: 4 });
    const property = fc.asyncProperty(fc.nat(whole.length), damage, async (length, changes) => {
      const bytes = Buffer.from(whole.subarray(0, length));
      for (const [at, value] of changes) bytes[at] = value;
      expect((await recordingProblem(bytes)) ?? "The file passes.").toMatch(/^The .+\.$/);
    });
    await fc.assert(property, { numRuns: 8 });
  });
});

describe("recordingProblem", () => {
  test.each([
    ["an empty file", ""],
    ["text", "Who designed the bridge?"],
    ["a picture in an MP4 box", "\0\0\0\x18ftypheic\0\0\0\0mif1heic"],
  ])("refuses %s", async (_, content) => {
    expect(await recordingProblem(Buffer.from(content))).toContain("not audio");
  });

  test.each(["-f wav", "-f webm -c:a libopus"])("refuses silence (%s)", async (options) => {
    expect(await recordingProblem(await convertAudio(writeWav(sine(0, 2)), options))).toContain("silent");
  });

  test.each(["-f wav", "-f flac", "-f ipod -c:a aac"])(
    "refuses more than the limit (%s)",
    async (options) => {
      const long = await convertAudio(writeWav(sine(0, LIMITS.recordingSeconds + 2, 8_000)), options);
      expect(await recordingProblem(long)).toContain(`the most is ${LIMITS.recordingSeconds} seconds`);
    },
  );

  test("takes a recording of just the limit", async () => {
    expect(await recordingProblem(writeWav(sine(180, LIMITS.recordingSeconds, 16_000)))).toBeNull();
  });

  test("leaves AAC to a vendor, and says so if it is to be decoded here", async ({ signal }) => {
    const m4a = await convertAudio(WAV, "-f ipod -c:a aac");
    expect(recordingFormat(m4a)).toBe("m4a");
    expect(await recordingProblem(m4a)).toBeNull();
    const whisper = whisperTranscriber({ name: "whisper" } as never);
    await expect(whisper.transcribe({ bytes: m4a, signal })).rejects.toMatchObject({
      name: "ProviderError",
      kind: "rejected",
      message: expect.stringContaining("Send WAV, MP3, FLAC or Opus, or set TRANSCRIPTION_PROVIDER"),
    });
  });
});

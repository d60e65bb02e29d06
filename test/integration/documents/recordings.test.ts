import { expect, onTestFinished, test } from "vitest";
import { joinSamples } from "../../../lib/audio/pcm.js";
import { writeWav } from "../../../lib/audio/wav.js";
import { parseSettings } from "../../../lib/config/settings.js";
import { createReader } from "../../../lib/documents/index.js";
import { createVendorTranscriber } from "../../../worker/providers/transcription.js";
import { groqFaults, startGroq } from "../../stand-ins/groq.js";
import { readUpload } from "../../stand-ins/sound.js";
import { convertAudio, measureAudio, sine } from "../../support/sound.js";

const SAID = "The vote is on Friday.";
const sound = (seconds: number) => sine(200, seconds, 16_000).samples;
const silence = (seconds: number) => new Int16Array(seconds * 16_000);
const wavOf = (...parts: Int16Array[]) => writeWav({ samples: joinSamples(parts), sampleRate: 16_000 });
/** A pause at 24 s, and nothing but silence from 48 s to 110 s. */
const MEETING = wavOf(sound(24), silence(0.5), sound(23.5), silence(62), sound(5));
const signal = new AbortController().signal;

async function listen() {
  const vendor = await startGroq({ transcript: SAID });
  onTestFinished(vendor.close);
  const reader = createReader({ transcriber: await createVendorTranscriber(parseSettings(vendor.env)) });
  return { vendor, read: (bytes: Uint8Array, name = "meeting") => reader.read({ name, bytes, signal }) };
}

test.each(["-f wav", "-f mp3 -ar 44100 -ac 2", "-f webm -c:a libopus -compression_level 0"])(
  "a recording saved with %s is cut at its pauses and cited by time",
  async (options) => {
    const { read } = await listen();
    const { sections } = await read(await convertAudio(MEETING, options));
    expect(sections.map(({ text }) => text)).toEqual([SAID, SAID, SAID]);
    expect(sections.map(({ seconds }) => seconds)).toEqual([
      0,
      24,
      expect.toSatisfy((at) => at > 80 && at <= 110),
    ]);
  },
);

test("AAC reaches the vendor whole, in short files that play", async () => {
  const { read, vendor } = await listen();
  const { sections } = await read(await convertAudio(MEETING, "-f ipod -c:a aac"));
  expect(sections.map(({ seconds }) => seconds)).toEqual([0, 57]);
  for (const call of vendor.calls) {
    const { file } = await readUpload(call);
    const { playedMs, decoderErrors } = await measureAudio(new Uint8Array(await file.arrayBuffer()));
    expect([Math.floor(playedMs / 1_000), decoderErrors]).toEqual([57, ""]);
  }
});

test("a rate limit repeats one clip, not those before it", async () => {
  const { read, vendor } = await listen();
  vendor.failNext(groqFaults.rateLimit(1), { when: () => vendor.calls.length === 2 });
  expect((await read(MEETING)).sections).toHaveLength(3);
  expect(vendor.calls).toHaveLength(4);
});

test("silence, and a recording past the limit, are refused before any call", async () => {
  const { read, vendor } = await listen();
  const long = await convertAudio(wavOf(silence(1)), "-af apad -t 7300 -ar 8000 -frame_size 32768 -f flac");
  await expect(read(wavOf(silence(3)))).rejects.toThrow(/No words were heard/);
  await expect(read(long)).rejects.toThrow(/limit of 2 hours/);
  expect(vendor.calls).toEqual([]);
});

test("an attached recording is heard, and without a transcriber is only a warning", async () => {
  const voice = wavOf(sound(1));
  const bytes = Buffer.from(`Subject: Voicemail\nContent-Type: audio/wav; name=call.wav
Content-Transfer-Encoding: base64\n\n${voice.toString("base64")}`);
  const { read } = await listen();
  expect((await read(bytes)).sections.at(-1)).toEqual({ attachment: "call.wav", seconds: 0, text: SAID });
  const deaf = createReader();
  expect((await deaf.read({ name: "a.eml", bytes, signal })).warnings).toEqual([
    expect.stringMatching(/call.wav.*no transcriber/),
  ]);
  await expect(deaf.read({ name: "call.wav", bytes: voice, signal })).rejects.toThrow(
    /no transcriber is set up/,
  );
});

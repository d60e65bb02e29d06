import { chromium } from "playwright-core";
import { describe, expect, onTestFinished, test } from "vitest";
import { plainMp3 } from "../../../lib/audio/frames.js";
import { joinClips, makeClip } from "../../../lib/audio/mp3.js";
import { joinSamples } from "../../../lib/audio/pcm.js";
import { writeWav } from "../../../lib/audio/wav.js";
import { chromiumPath } from "../../support/programs.js";
import { convertAudio, measureAudio, sine } from "../../support/sound.js";

describe("makeClip", () => {
  test.each([16_000, 22_050, 48_000])(
    "keeps the pitch and length of sound, and levels it, at %i Hz",
    async (rate) => {
      const sound = sine(180, 2.5, rate, 1_000);
      const clip = await makeClip(sound);
      const measured = await measureAudio(clip.bytes);

      expect(measured.durationMs).toBeCloseTo(clip.durationMs, 0);
      expect(measured.playedMs).toBeCloseTo(clip.durationMs, 0);
      expect(clip.durationMs).toBeGreaterThanOrEqual(2_780);
      expect(clip.durationMs).toBeLessThan(2_880);
      expect(measured.pitchHz).toBeCloseTo(180, -1);
      expect(Math.abs(measured.loudnessDb + 19.5)).toBeLessThan(1);
    },
  );

  test("makes a playable clip of no sound at all", async () => {
    const clip = await makeClip(sine(180, 0));
    expect((await measureAudio(clip.bytes)).playedMs).toBeCloseTo(clip.durationMs, 0);
  });

  test("keeps apart clips that are encoded at once, and leaves the input whole", async () => {
    const sounds = [100, 200, 300, 400, 500, 600].map((hertz) => sine(hertz, hertz / 500));
    const together = await Promise.all(sounds.map((sound) => makeClip(sound, "later")));
    for (const [index, sound] of sounds.entries()) {
      expect(Buffer.compare(together[index].bytes, (await makeClip(sound)).bytes)).toBe(0);
    }
  });
});

/** Two seconds of a voice between two of silence, as FFmpeg writes them: with a tag and a length frame. */
function vendorsFile(amplitude: number, options = "-b:a 128k") {
  const gap = new Int16Array(24_000);
  const samples = joinSamples([gap, sine(180, 2, 24_000, amplitude).samples, gap]);
  return convertAudio(writeWav({ samples, sampleRate: 24_000 }), `-f mp3 ${options}`);
}

describe("a vendor's MP3", () => {
  test.each([
    [500, 32],
    [25_000, 48],
    [3_000, 160],
  ])(
    "of amplitude %i at %i kbit/s is trimmed and levelled, and not encoded again",
    async (amplitude, rate) => {
      const file = await vendorsFile(amplitude, `-b:a ${rate}k -write_id3v1 1 -metadata title=voice`);
      const clip = await makeClip(plainMp3(file));
      // Twice over, since a frame that looked back past the cut would read the clip before it.
      const measured = await measureAudio(joinClips([clip.bytes, clip.bytes]));

      expect(measured).toMatchObject({ decoderErrors: "", playedMs: expect.closeTo(2 * clip.durationMs, 0) });
      expect(clip.durationMs).toBeGreaterThan(2_400);
      expect(clip.durationMs).toBeLessThan(2_650);
      expect(measured.pitchHz).toBeCloseTo(180, -1);
      expect(Math.abs(measured.loudnessDb + 20)).toBeLessThan(1);
      const middle = 50 * 3 * rate + 13;
      expect(file.includes(clip.bytes.subarray(middle, middle + 60))).toBe(true);
    },
  );

  test.each(["-ac 2", "-ar 44100", "-ar 22050", "-q:a 4", "-b:a 8k"])(
    "is not kept if it was made with %s",
    async (options) => {
      expect(plainMp3(await vendorsFile(8_000, options))).toBeNull();
    },
  );

  test("makes the same clip after one that ended in mid-sound", async () => {
    const mp3 = plainMp3(await vendorsFile(8_000));
    const before = await makeClip(mp3);
    await makeClip({ frames: mp3.frames.slice(0, 80 * 384) });
    expect((await makeClip(mp3)).durationMs).toBe(before.durationMs);
  });

  test("is not kept if it was cut short", async () => {
    expect(plainMp3((await vendorsFile(8_000)).subarray(0, -7))).toBeNull();
  });
});

describe.each(["one provider", "two"])("clips of %s, joined", async (providers) => {
  const sounds = [sine(220, 1.3, 22_050), sine(110, 0.1), sine(220, 4, 48_000)];
  const first = providers === "two" ? [plainMp3(await vendorsFile(8_000))] : [];
  const clips = await Promise.all([...first, ...sounds].map((sound) => makeClip(sound)));
  const joined = joinClips(clips.map((clip) => clip.bytes));
  const totalMs = clips.reduce((sum, clip) => sum + clip.durationMs, 0);

  test("are as long as their parts, in bytes and to ffprobe, and decode cleanly", async () => {
    const lengthFrame = first.length * 384;
    expect(joined.length).toBe(clips.reduce((sum, clip) => sum + clip.bytes.length, lengthFrame));
    expect(await measureAudio(joined)).toMatchObject({
      durationMs: expect.closeTo(totalMs, 0),
      playedMs: expect.closeTo(totalMs, 0),
      decoderErrors: "",
    });
  });

  test("have the same duration in Chromium, which plays them to their end", async () => {
    const browser = await chromium.launch({
      executablePath: chromiumPath(),
      args: ["--autoplay-policy=no-user-gesture-required"],
    });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const seconds = await page.evaluate(async (base64) => {
      const audio = new Audio(`data:audio/mpeg;base64,${base64}`);
      audio.playbackRate = 8;
      await audio.play();
      const shown = audio.duration;
      await new Promise((resolve) => audio.addEventListener("ended", resolve));
      return { shown, reached: audio.currentTime };
    }, Buffer.from(joined).toString("base64"));

    expect(seconds).toEqual({
      shown: expect.closeTo(totalMs / 1000, 1),
      reached: expect.closeTo(totalMs / 1000, 1),
    });
  });
});

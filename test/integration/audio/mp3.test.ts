import { chromium } from "playwright-core";
import { describe, expect, onTestFinished, test } from "vitest";
import { encodeClip, joinClips } from "../../../lib/audio/mp3.js";
import { chromiumPath } from "../../support/programs.js";
import { loudnessDb, measureAudio, sine } from "../../support/sound.js";

describe("encodeClip", () => {
  test.each([16_000, 22_050, 48_000])("keeps the pitch, level and length of sound at %i Hz", async (rate) => {
    const sound = sine(180, 2.5, rate);
    const clip = await encodeClip(sound);
    const measured = await measureAudio(clip.bytes);

    expect(measured.durationMs).toBeCloseTo(clip.durationMs, 0);
    expect(measured.playedMs).toBeCloseTo(clip.durationMs, 0);
    expect(clip.durationMs).toBeGreaterThanOrEqual(2_500);
    expect(clip.durationMs).toBeLessThan(2_600);
    expect(measured.pitchHz).toBeCloseTo(180, -1);
    expect(Math.abs(measured.loudnessDb - loudnessDb(sound))).toBeLessThan(1);
  });

  test("makes a playable clip of no sound at all", async () => {
    const clip = await encodeClip(sine(180, 0));
    expect((await measureAudio(clip.bytes)).playedMs).toBeCloseTo(clip.durationMs, 0);
  });

  test("keeps apart clips that are encoded at once, and leaves the input whole", async () => {
    const sounds = [100, 200, 300, 400, 500, 600].map((hertz) => sine(hertz, hertz / 500));
    const together = await Promise.all(sounds.map((sound) => encodeClip(sound, "later")));
    for (const [index, sound] of sounds.entries()) {
      expect(Buffer.compare(together[index].bytes, (await encodeClip(sound)).bytes)).toBe(0);
    }
  });
});

describe("joinClips", async () => {
  const clips = await Promise.all(
    [sine(220, 1.3, 22_050), sine(110, 0.1), sine(220, 4, 48_000)].map((sound) => encodeClip(sound)),
  );
  const joined = joinClips(clips.map((clip) => clip.bytes));
  const totalMs = clips.reduce((sum, clip) => sum + clip.durationMs, 0);

  test("is as long as its parts, in bytes and to ffprobe, and decodes cleanly", async () => {
    expect(joined.length).toBe(clips.reduce((sum, clip) => sum + clip.bytes.length, 0));
    expect(await measureAudio(joined)).toMatchObject({
      durationMs: expect.closeTo(totalMs, 0),
      playedMs: expect.closeTo(totalMs, 0),
      decoderErrors: "",
    });
  });

  test("has the same duration in Chromium, which plays it to its end", async () => {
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

import fc from "fast-check";
import { expect, test } from "vitest";
import { joinSamples } from "../../../lib/audio/pcm.js";
import { mayHoldSpeech, splitAtPauses } from "../../../lib/providers/transcription/whisper-windows.js";
import { sine } from "../../support/sound.js";

const RATE = 16_000;
const tone = (seconds: number) => sine(200, seconds, RATE).samples;
const silence = (seconds: number) => new Int16Array(seconds * RATE);

test("windows hold every sample once, and none is over 30 seconds", () => {
  const longest = tone(100);
  const property = fc.property(fc.nat(longest.length), (length) => {
    const samples = longest.slice(0, length);
    const windows = splitAtPauses(samples);
    expect(Buffer.from(joinSamples(windows).buffer).equals(Buffer.from(samples.buffer))).toBe(true);
    for (const window of windows) expect(window.length).toBeLessThanOrEqual(30 * RATE);
  });
  fc.assert(property, { numRuns: 20, examples: [[0], [30 * RATE], [30 * RATE + 1]] });
});

test("a cut falls in the pause", () => {
  const [first] = splitAtPauses(joinSamples([tone(24), silence(1), tone(15)]));
  expect(Math.floor(first.length / RATE)).toBe(24);
});

test.each([
  ["nothing", silence(0), false],
  ["silence", silence(2), false],
  ["a hum", tone(2), false],
  ["a sound that comes and goes", joinSamples([silence(1), tone(1)]), true],
])("whether %s may hold speech", (_name, samples, expected) => {
  expect(mayHoldSpeech(samples)).toBe(expected);
});

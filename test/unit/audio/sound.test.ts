import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { audioFormat } from "../../../lib/audio/format.js";
import { AudioError, joinSamples } from "../../../lib/audio/pcm.js";
import { resample } from "../../../lib/audio/resample.js";
import { isSilent } from "../../../lib/audio/silence.js";
import { readWav, writeWav } from "../../../lib/audio/wav.js";
import { wavHeader } from "../../stand-ins/sound.js";
import { loudnessDb, sine } from "../../support/sound.js";

const rates = fc.constantFrom(8_000, 11_025, 16_000, 22_050, 24_000, 44_100, 48_000);
const sounds = fc.record({ samples: fc.int16Array(), sampleRate: rates }, { noNullPrototype: true });

describe("WAV", () => {
  test("reads what was written, wherever in memory it lies", () => {
    fc.assert(
      fc.property(sounds, (sound) => {
        expect(readWav(Buffer.concat([Buffer.alloc(1), writeWav(sound)]).subarray(1))).toEqual(sound);
      }),
    );
  });

  test.each([0, 0x7fff_ffff, 0xffff_ffff])("reads to the end of a stream that states %i bytes", (size) => {
    const oddChunk = Buffer.from("note\x03\0\0\0abc\0", "latin1");
    const file = Buffer.concat([wavHeader(24_000, size, oddChunk), Buffer.from([1, 0, 2, 0, 3])]);
    expect([...readWav(file).samples]).toEqual([1, 2]);
  });

  test("does not play a chunk that follows the sound", () => {
    const sound = sine(200, 0.01);
    expect(readWav(Buffer.concat([writeWav(sound), Buffer.from("LIST\0\0\0\0")]))).toEqual(sound);
  });

  test("meets a damaged header with an AudioError, if with any", () => {
    const whole = writeWav(sine(200, 0.01));
    fc.assert(
      fc.property(fc.nat(60), fc.nat(43), fc.nat(255), (length, at, value) => {
        try {
          expect(readWav(whole.with(at, value).subarray(0, length)).sampleRate).toBeGreaterThan(0);
        } catch (error) {
          expect(error).toBeInstanceOf(AudioError);
        }
      }),
      { numRuns: 500 },
    );
  });
});

describe("resample", () => {
  test("gives the tone that sampling at the new rate would have given", () => {
    fc.assert(
      fc.property(rates, rates, fc.integer({ min: 80, max: 2_500 }), (from, to, hertz) => {
        const ideal = sine(hertz, 0.2, to);
        const { samples } = resample(sine(hertz, 0.2, from), to);
        const error = samples.map((sample, at) => sample - ideal.samples[at]).subarray(100, -100);
        expect(samples).toHaveLength(ideal.samples.length);
        expect(loudnessDb({ samples: error })).toBeLessThan(loudnessDb(ideal) - 40);
      }),
      { numRuns: 40 },
    );
  });

  test("drops what the new rate cannot hold, and does not fold it back", () => {
    const whistle = sine(10_000, 0.5, 48_000);
    expect(loudnessDb(resample(whistle, 16_000))).toBeLessThan(loudnessDb(whistle) - 35);
  });
});

describe("isSilent", () => {
  const quiet = sine(50, 1, 16_000, 5).samples;
  const amid = (sound: Int16Array) => joinSamples([quiet, sound, quiet]);

  test.each([
    ["nothing", new Int16Array(), true],
    ["a constant offset", new Int16Array(16_000).fill(3_000), true],
    ["a room's hum", sine(50, 2, 16_000, 100).samples, true],
    ["a click", amid(sine(900, 0.03, 16_000).samples), true],
    ["one short word", amid(sine(150, 0.25, 16_000).samples), false],
    ["a faint voice in a quiet room", amid(sine(150, 1, 16_000, 100).samples), false],
  ])("of %s", (_, samples, silent) => {
    expect(isSilent({ samples, sampleRate: 16_000 })).toBe(silent);
  });
});

test("raw samples are not taken for MP3, even if they begin like a frame", () => {
  fc.assert(
    fc.property(fc.constantFrom(0xfb, 0xf3, 0xe3, 0xff), fc.nat(255), (kind, rates) => {
      const raw = new Uint8Array(sine(150, 0.2).samples.buffer);
      raw.set([0xff, kind, rates]);
      expect(audioFormat(raw)).toBeNull();
    }),
  );
});

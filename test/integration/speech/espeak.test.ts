import { describe, expect, test } from "vitest";
import { AUDIBLE_DB, durationMs, loudnessDb, pitchHz } from "../../support/sound.js";
import { failureOf, speakerFor } from "./speaking.js";

const SENTENCE = "The bridge opened long ago, and it still carries eight lanes.";
const say = await speakerFor({}, "espeak-ng");
const samplesOf = async (text: string, speak = say, language = "en") =>
  Buffer.from((await speak(text, { language })).sound.samples.buffer);

describe("eSpeak NG", () => {
  test.each([
    ["en", SENTENCE],
    ["fr", "Le pont porte encore huit voies de circulation."],
    ["pt-BR", "A ponte ainda tem oito faixas de rodagem."],
    ["no", "Broen har fortsatt åtte kjørefelt i bruk."],
    ["vi", "Cây cầu này vẫn còn tám làn xe đang chạy."],
    ["zh", "这座大桥至今仍有八条车道。"],
  ])("speaks %s in a high voice and a low one", async (language, text) => {
    const researcher = await say(text, { language });
    const validator = await say(text, { language, speaker: "validator" });

    expect(pitchHz(researcher.sound) / pitchHz(validator.sound)).toBeGreaterThan(1.5);
    for (const { sound, warning } of [researcher, validator]) {
      expect(warning).toBeUndefined();
      expect(loudnessDb(sound)).toBeGreaterThan(AUDIBLE_DB);
      expect(durationMs(sound)).toBeGreaterThan(1_500);
      expect(durationMs(sound)).toBeLessThan(6_000);
    }
  });

  test.each([
    ["yo", "no voice for Yoruba"],
    ["ja", "not kanji"],
  ])("warns that it cannot do %s justice", async (language, warning) => {
    expect((await say(SENTENCE, { language })).warning).toContain(warning);
  });

  test.each([
    ["money", "It cost $5.", "It cost five dollars."],
    ["phoneme markup", "Say [[h@loU]] now.", "Say ((h@loU)) now."],
    ["a command character", "Say \u0001S now.", "Say S now."],
  ])("reads %s as words", async (_, written, plain) => {
    expect((await samplesOf(written)).equals(await samplesOf(plain))).toBe(true);
  });

  test("reads text that looks like an option, and takes an empty one", async () => {
    expect(loudnessDb((await say("--version")).sound)).toBeGreaterThan(AUDIBLE_DB);
    expect(durationMs((await say("")).sound)).toBeLessThan(500);
  });

  test("takes a chosen voice, and passes over a name that is not its own", async () => {
    const chosen = await speakerFor({ RESEARCHER_VOICE: "en-gb+m1" }, "espeak-ng");
    const foreign = await speakerFor({ RESEARCHER_VOICE: "en_US-amy-medium" }, "espeak-ng");
    expect(pitchHz((await chosen(SENTENCE)).sound)).toBeLessThan(130);
    expect((await samplesOf(SENTENCE, foreign)).equals(await samplesOf(SENTENCE))).toBe(true);
  });

  test("stops when cancelled", async () => {
    const signal = AbortSignal.timeout(20);
    await expect(say(`${SENTENCE} `.repeat(500), { signal })).rejects.toMatchObject({ name: "TimeoutError" });
  });

  test.each([null, "/no/such/espeak-ng"])("says what to install when the program is %s", async (program) => {
    const error = await failureOf((await speakerFor({}, program))(SENTENCE));
    expect(error).toMatchObject({
      retryable: false,
      message: expect.stringContaining("apt install espeak-ng"),
    });
  });

  test("reports a program that fails", async () => {
    expect((await failureOf((await speakerFor({}, "false"))(SENTENCE))).message).toContain("exit code 1");
  });
});

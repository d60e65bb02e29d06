import { generateKeyPairSync } from "node:crypto";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inspect } from "node:util";
import { afterAll, afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { readSamples } from "../../../lib/audio/pcm.js";
import { writeWav } from "../../../lib/audio/wav.js";
import { elevenLabsFaults, startElevenLabs } from "../../stand-ins/elevenlabs.js";
import { googleFaults, startGoogle } from "../../stand-ins/google.js";
import { groqFaults, startGroq } from "../../stand-ins/groq.js";
import { type Call, hang, resetConnection, sendJson, startStandIn } from "../../stand-ins/server.js";
import { cutBody, MS_PER_CHARACTER, stallBody, streamedWav, tone } from "../../stand-ins/sound.js";
import { speechServerFaults, startSpeechServer } from "../../stand-ins/speech-server.js";
import { AUDIBLE_DB, convertAudio, durationMs, loudnessDb, pitchHz, sine } from "../../support/sound.js";
import { connect, failureOf, speakerFor } from "./speaking.js";

// One file for all vendors, since each test file pays again for loading the SDKs.
const VENDORS = [
  { name: "google", start: startGoogle, faults: googleFaults, key: "GOOGLE_TTS_API_KEY" },
  { name: "elevenlabs", start: startElevenLabs, faults: elevenLabsFaults, key: "ELEVENLABS_API_KEY" },
  { name: "groq", start: startGroq, faults: groqFaults, key: "GROQ_API_KEY" },
  { name: "openai-compatible", start: startSpeechServer, faults: speechServerFaults, key: "TTS_API_KEY" },
];

// Google's library reads this variable, so a call to a metadata server would come here and fail its test.
const metadata = await startStandIn((_call, response) => sendJson(response, 404, {}));
vi.stubEnv("GCE_METADATA_IP", new URL(metadata.url).host);
afterEach(() => expect(metadata.calls.splice(0)).toEqual([]));
afterAll(metadata.close);

const SENTENCE = "The bridge carries eight lanes.";
const isSpeech = (call: Call) => call.method === "POST";
const speechOnly = { when: isSpeech };
const textsOf = (calls: Call[]): string[] =>
  calls.filter(isSpeech).map(({ body }) => body.text ?? body.input.text ?? body.input);

describe.each(VENDORS)("$name", ({ name, start, faults, key }) => {
  const sendsMp3 = ["elevenlabs", "openai-compatible"].includes(name);
  // In milliseconds. An MP3's encoder adds a little at both ends.
  const padding = sendsMp3 ? 100 : 0.5;

  test("speaks in two voices, for as long as the text lasts", async () => {
    const { say } = await connect(start());
    const researcher = await say(SENTENCE);
    const validator = await say(SENTENCE, { speaker: "validator" });

    for (const { sound, warning, isMp3 } of [researcher, validator]) {
      expect(isMp3).toBe(sendsMp3);
      expect(Math.abs(durationMs(sound) - SENTENCE.length * MS_PER_CHARACTER)).toBeLessThan(padding);
      expect(loudnessDb(sound)).toBeGreaterThan(AUDIBLE_DB);
      expect(warning).toBeUndefined();
    }
    expect(pitchHz(researcher.sound) / pitchHz(validator.sound)).toBeGreaterThan(1.5);
  });

  test.each([
    ["1,700 Chinese characters", "悉尼海港大桥于三月通车至今仍在用。".repeat(100), "zh"],
    ["5,400 characters of English", `${SENTENCE} `.repeat(170), "en"],
  ])("splits %s at sentence ends, and loses none", async (_, text, language) => {
    const { say, standIn } = await connect(start());
    const { sound } = await say(text, { language });

    const pieces = textsOf(standIn.calls);
    for (const piece of pieces) expect(piece).toMatch(/[.。]$/);
    expect(pieces.join("").replaceAll(" ", "")).toBe(text.replaceAll(" ", ""));
    const expectedMs = pieces.join("").length * MS_PER_CHARACTER;
    expect(Math.abs(durationMs(sound) - expectedMs)).toBeLessThan(padding * pieces.length);
  });

  test("is sent shorthand in words", async () => {
    const { say, standIn } = await connect(start());
    await say("Q4 lost $1.2B.");
    expect(textsOf(standIn.calls)).toEqual(["the fourth quarter lost one point two billion dollars."]);
  });

  test("says a sentence that never ends", async () => {
    const { say, standIn } = await connect(start());
    await say("and on, ".repeat(80));
    expect(
      textsOf(standIn.calls)
        .join(" ")
        .match(/and on,/g),
    ).toHaveLength(80);
  });

  test("sends no markup, and makes no call for bare punctuation", async () => {
    const { say, standIn } = await connect(start());
    await say('It is [whispers] long <break time="x"/>.');
    expect((await say(" ... ")).sound.samples).toHaveLength(0);
    expect(textsOf(standIn.calls)).toEqual([expect.not.stringMatching(/[[\]<]/)]);
  });

  test.each([
    ["a rate limit", faults.rateLimit(7), { kind: "rate-limit", details: { retryAfterMs: 7_000 } }],
    ["a spent quota", faults.quota, { kind: "quota", message: expect.stringContaining(key) }],
    ["a server error", faults.serverError, { kind: "unavailable" }],
    ["a reset connection", resetConnection, { kind: "unavailable" }],
    ["a reply cut short", cutBody, { kind: "unavailable" }],
  ])("reports %s after one call, and then works again", async (_, fault, expected) => {
    const { say, standIn } = await connect(start());
    standIn.failNext(fault, speechOnly);

    expect(await failureOf(say(SENTENCE))).toMatchObject({ provider: name, ...expected });
    expect(textsOf(standIn.calls)).toHaveLength(1);
    expect(loudnessDb((await say(SENTENCE)).sound)).toBeGreaterThan(AUDIBLE_DB);
  });

  test("names the setting of a wrong key, and never shows the key", async () => {
    const { say } = await connect(start(), { [key]: "not-the-key" });
    const error = await failureOf(say(SENTENCE));
    expect(error).toMatchObject({ kind: "auth", retryable: false, message: expect.stringContaining(key) });
    expect(inspect(error, { depth: null })).not.toContain("not-the-key");
  });

  test("names the setting of a voice that does not exist", async () => {
    const { say } = await connect(start(), { RESEARCHER_VOICE: "nobody" });
    const error = await failureOf(say(SENTENCE));
    expect(error).toMatchObject({ kind: "rejected", message: expect.stringContaining("RESEARCHER_VOICE") });
  });

  test.each([
    ["an empty reply", ""],
    ["a sign-in page", "<html>Sign in to this network</html>"],
  ])("does not take %s for sound", async (_, body) => {
    const { say, standIn } = await connect(start());
    standIn.failNext(
      (_call, response) => response.setHeader("content-type", "text/html").end(body),
      speechOnly,
    );
    expect(await failureOf(say(SENTENCE))).toMatchObject({
      retryable: true,
      message: expect.stringContaining("_BASE_URL"),
    });
  });

  test("hangs up at the deadline, before the headers or after them", async () => {
    const { say, standIn } = await connect(start(), { TTS_TIMEOUT_SECONDS: "1" });
    standIn.failNext(hang, speechOnly);
    standIn.failNext(stallBody, speechOnly);

    for (const error of await Promise.all([failureOf(say(SENTENCE)), failureOf(say(SENTENCE))])) {
      expect(error).toMatchObject({
        kind: "timeout",
        message: expect.stringContaining("TTS_TIMEOUT_SECONDS"),
      });
    }
    await expect.poll(() => standIn.calls.filter((call) => call.aborted)).toHaveLength(2);
  });

  test("hangs up when cancelled, and throws the signal's reason", async () => {
    const { say, standIn } = await connect(start());
    standIn.failNext(hang, speechOnly);
    const controller = new AbortController();
    const speaking = say(SENTENCE, { signal: controller.signal });
    await expect.poll(() => textsOf(standIn.calls)).toHaveLength(1);

    controller.abort(new Error("Cancelled"));
    await expect(speaking).rejects.toBe(controller.signal.reason);
    await expect.poll(() => standIn.calls.at(-1)?.aborted).toBe(true);
  });
});

describe("Google", () => {
  test.each([
    [{}, "vi", "vi-VN-Chirp3-HD-Kore"],
    [{}, "zh-Hans", "cmn-CN-Chirp3-HD-Kore"],
    [{ RESEARCHER_VOICE: "Leda" }, "de", "de-DE-Chirp3-HD-Leda"],
    [{ VALIDATOR_VOICE: "Kore" }, "en", "en-US-Chirp3-HD-Charon"],
    [{ RESEARCHER_VOICE: "en-GB-Neural2-A" }, "en", "en-GB-Neural2-A"],
    [{ RESEARCHER_VOICE: "en-GB-Neural2-A" }, "fr", "fr-FR-Chirp3-HD-Kore"],
  ])("with %o speaks %s as %s", async (env, language, voice) => {
    const { say, standIn } = await connect(startGoogle(), env);
    expect((await say(SENTENCE, { language })).warning).toBeUndefined();
    expect(standIn.calls[0].body.voice.name).toBe(voice);
  });

  test("warns of a language that it has no voice for", async () => {
    const { say } = await connect(startGoogle());
    expect((await say("Bore da.", { language: "cy" })).warning).toContain("no voice for Welsh");
  });

  describe("credentials", () => {
    async function withFile(content: string | null) {
      const folder = await mkdtemp(join(tmpdir(), "soundcheck-google-"));
      onTestFinished(() => rm(folder, { recursive: true }));
      const file = join(folder, "account.json");
      if (content !== null) await writeFile(file, content);
      return { GOOGLE_APPLICATION_CREDENTIALS: file, GOOGLE_TTS_API_KEY: "" };
    }

    test("a service account signs the call", async () => {
      const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
      const private_key = privateKey.export({ type: "pkcs8", format: "pem" });
      const env = await withFile(
        JSON.stringify({ type: "service_account", client_email: "a@example.com", private_key }),
      );
      const { say, standIn } = await connect(startGoogle(), env);

      await say(SENTENCE);
      expect(standIn.calls[0].headers.authorization).toMatch(/^Bearer ey/);
    });

    test.each([null, "secret, not JSON", "null", '{"type":"service_account"}'])(
      "a file of %s stops the start",
      async (content) => {
        const env = await withFile(content);
        const { message } = await failureOf(connect(startGoogle(), env));
        expect(message).toMatch(/^GOOGLE_APPLICATION_CREDENTIALS/);
        expect(message).not.toContain("secret");
      },
    );
  });
});

describe("ElevenLabs", () => {
  const listings = (calls: Call[]) => calls.filter((call) => !isSpeech(call));
  const mostAtOnce = (calls: Call[]) =>
    Math.max(
      ...calls.map(
        ({ startedAt }) =>
          calls.filter((other) => other.startedAt <= startedAt && startedAt < (other.finishedAt ?? Infinity))
            .length,
      ),
    );

  test("lists the account's voices once, and again only after a failure", async () => {
    const { say, standIn } = await connect(startElevenLabs());
    standIn.failNext(elevenLabsFaults.cannotListVoices);
    expect((await failureOf(say(SENTENCE))).message).toContain("set RESEARCHER_VOICE and VALIDATOR_VOICE");

    await Promise.all([say(SENTENCE), say(SENTENCE), say(SENTENCE)]);
    expect(listings(standIn.calls)).toHaveLength(2);
  });

  test("lists nothing when both voices are set", async () => {
    const { say, standIn } = await connect(startElevenLabs(), {
      RESEARCHER_VOICE: "own-low",
      VALIDATOR_VOICE: "own-high",
    });
    await say(SENTENCE);
    expect(standIn.calls.map((call) => call.path)).toEqual(["/v1/text-to-speech/own-low"]);
  });

  test("warns when the account has one voice, and fails when it has none", async () => {
    const voices = [{ voice_id: "only", category: "generated", labels: { gender: "male" } }];
    const one = await connect(startElevenLabs({ voices }));
    const none = await connect(startElevenLabs({ voices: [] }));
    expect((await one.say(SENTENCE)).warning).toContain("same voice");
    expect((await failureOf(none.say(SENTENCE))).message).toContain("has no voices");
  });

  test.each([
    [2, {}, 2],
    [5, {}, 5],
    [5, { TTS_CONCURRENCY: "3" }, 3],
  ])("on a plan for %i calls at once, with %o, has %i open", async (concurrency, env, most) => {
    const { say, standIn } = await connect(startElevenLabs({ concurrency, latency: true }), env);
    await Promise.all(Array.from({ length: most + 2 }, () => say("Yes.")));
    expect(mostAtOnce(standIn.calls.filter(isSpeech))).toBe(most);
  });

  test("spells numbers out only for the models that misread them", async () => {
    const flash = await connect(startElevenLabs());
    const full = await connect(startElevenLabs(), { TTS_MODEL: "eleven_multilingual_v2" });
    await Promise.all([flash.say("It has 5 lanes."), full.say("It has 5 lanes.")]);
    expect(textsOf([...flash.standIn.calls, ...full.standIn.calls])).toEqual([
      "It has five lanes.",
      "It has 5 lanes.",
    ]);
  });

  test("is told what was said before", async () => {
    const { say, standIn } = await connect(startElevenLabs());
    await say("It is long.", { before: SENTENCE });
    expect(standIn.calls.at(-1).body.previous_text).toBe(SENTENCE);
  });

  test("warns of a language that the model lacks", async () => {
    const { say } = await connect(startElevenLabs());
    expect((await say("Xin chào.", { language: "vi" })).warning).toBeUndefined();
    expect((await say("สวัสดี", { language: "th" })).warning).toContain("no voice for Thai");
  });

  test.each(["wav", "mp3"])("decodes %s that is not what it asked for", async (format) => {
    const { say, standIn } = await connect(startElevenLabs());
    const file = await convertAudio(writeWav(sine(150, 2)), `-f ${format} -ar 44100 -ac 2`);
    standIn.failNext(
      (_call, response) => response.setHeader("content-type", "audio/pcm").end(file),
      speechOnly,
    );

    const { sound } = await say(SENTENCE);
    expect(durationMs(sound)).toBeCloseTo(2_000, -2);
    expect(pitchHz(sound)).toBeCloseTo(150, -1);
  });
});

describe("Groq", () => {
  const LONG = `${"a".repeat(150)}. ${"B".repeat(100)}. ${"C".repeat(150)}.`;

  test("keeps the pieces in order when the first comes last, and at another rate", async () => {
    const { say, standIn } = await connect(startGroq());
    standIn.failNext(
      async (call, response) => {
        await vi.waitUntil(() => standIn.calls.filter((other) => other.finishedAt).length === 2, 10_000);
        response.end(streamedWav(tone(call.body.input, 330)));
      },
      { when: (call) => call.body.input.startsWith("a") },
    );
    const { sound } = await say(LONG);

    expect(durationMs(sound)).toBeCloseTo((LONG.length - 2) * MS_PER_CHARACTER, 0);
    expect(pitchHz({ ...sound, samples: sound.samples.subarray(0, 24_000) })).toBeCloseTo(330, -1);
    expect(pitchHz({ ...sound, samples: sound.samples.subarray(-24_000) })).toBeCloseTo(220, -1);
  });

  test("does not pay for the other pieces once one has failed", async () => {
    const { say, standIn } = await connect(startGroq(), { TTS_CONCURRENCY: "1" });
    standIn.failNext(groqFaults.quota);
    expect((await failureOf(say(LONG))).kind).toBe("quota");
    await say(SENTENCE);
    expect(standIn.calls).toHaveLength(2);
  });

  test("says who must accept the model's terms", async () => {
    const { say, standIn } = await connect(startGroq());
    standIn.failNext(groqFaults.termsNotAccepted);
    expect((await failureOf(say(SENTENCE))).message).toContain("must accept the model's terms");
  });

  test("warns that its model speaks only English", async () => {
    const { say } = await connect(startGroq());
    expect((await say("Xin chào.", { language: "vi" })).warning).toContain("no voice for Vietnamese");
  });
});

describe("a speech server", () => {
  const formatsAsked = (calls: Call[]) => calls.filter(isSpeech).map(({ body }) => body.response_format);

  test("that lacks the default model is asked once for its own", async () => {
    const { say, standIn } = await connect(startSpeechServer());
    const data = [{ id: "whisper" }, { id: "my-tts" }];
    standIn.failNext((_call, response) => sendJson(response, 404, { error: { message: "No such model." } }));
    standIn.failNext((_call, response) => sendJson(response, 200, { data }));
    await say(SENTENCE);
    await say(SENTENCE);
    expect(standIn.calls.filter(isSpeech).map(({ body }) => body.model)).toEqual([
      "kokoro",
      "my-tts",
      "my-tts",
    ]);
  });

  test("that makes no MP3 is asked for WAV from then on", async () => {
    const { say, standIn } = await connect(startSpeechServer({ formats: ["wav"] }));
    await say(SENTENCE);
    expect(loudnessDb((await say(SENTENCE)).sound)).toBeGreaterThan(AUDIBLE_DB);
    expect(formatsAsked(standIn.calls)).toEqual(["mp3", "wav", "wav"]);
  });

  test.each([
    ["its first MP3 is next asked for WAV", 0, ["mp3", "wav"]],
    ["a later one is asked for MP3 again", 1, ["mp3", "mp3", "mp3"]],
  ])("that breaks down over %s", async (_, before, formats) => {
    const { say, standIn } = await connect(startSpeechServer());
    if (before) await say(SENTENCE);
    standIn.failNext(speechServerFaults.serverError);
    await failureOf(say(SENTENCE));
    await say(SENTENCE);
    expect(formatsAsked(standIn.calls)).toEqual(formats);
  });

  test("is never sent the OpenAI key", async () => {
    vi.stubEnv("OPENAI_API_KEY", "for-openai-only");
    onTestFinished(() => void vi.stubEnv("OPENAI_API_KEY", undefined));
    const { say, standIn } = await connect(startSpeechServer(), {
      TTS_API_KEY: "",
      OPENAI_API_KEY: "for-openai-only",
    });
    await say(SENTENCE);
    expect(standIn.calls[0].headers.authorization).toBeUndefined();
  });

  test("may answer with raw samples, if it says that they are", async () => {
    const { say, standIn } = await connect(startSpeechServer());
    const samples = tone(SENTENCE, 150);
    standIn.failNext((_call, response) => response.setHeader("content-type", "audio/pcm").end(samples));
    expect((await say(SENTENCE)).sound).toEqual({ samples: readSamples(samples), sampleRate: 24_000 });
  });

  test("that is down is reported with its setting", async () => {
    const standIn = await startSpeechServer();
    const say = await speakerFor(standIn.env);
    await standIn.close();
    expect(await failureOf(say(SENTENCE))).toMatchObject({
      kind: "unavailable",
      message: expect.stringContaining("TTS_BASE_URL"),
    });
  });
});

import { describe, expect, onTestFinished, test } from "vitest";
import { makeClip } from "../../../lib/audio/mp3.js";
import { writeWav } from "../../../lib/audio/wav.js";
import { parseSettings } from "../../../lib/config/settings.js";
import { createVendorTranscriber } from "../../../worker/providers/transcription.js";
import { groqFaults, startGroq } from "../../stand-ins/groq.js";
import { hang, sendJson } from "../../stand-ins/server.js";
import { cutBody, readUpload, stallBody } from "../../stand-ins/sound.js";
import { speechServerFaults, startSpeechServer } from "../../stand-ins/speech-server.js";
import { sine } from "../../support/sound.js";
import { failureOf } from "./speaking.js";

const transcript = "Who designed the bridge?";
const WAV = writeWav(sine(200, 1, 16_000));

async function startOpenAiAudio() {
  const standIn = await startSpeechServer({ transcript });
  return {
    ...standIn,
    env: {
      TRANSCRIPTION_PROVIDER: "openai",
      OPENAI_BASE_URL: standIn.env.TTS_BASE_URL,
      OPENAI_API_KEY: standIn.env.TTS_API_KEY,
    },
  };
}

describe.each([
  { name: "openai", start: startOpenAiAudio, faults: speechServerFaults, key: "OPENAI_API_KEY" },
  { name: "groq", start: () => startGroq({ transcript }), faults: groqFaults, key: "GROQ_API_KEY" },
])("transcription by $name", ({ name, start, faults, key }) => {
  async function connect(env = {}) {
    const standIn = await start();
    onTestFinished(standIn.close);
    const transcriber = await createVendorTranscriber(parseSettings({ ...standIn.env, ...env }));
    if (transcriber?.info.name !== name) throw new Error(`${name} was not chosen`);
    const hear = (bytes: Uint8Array = WAV, signal = new AbortController().signal) =>
      transcriber.transcribe({ bytes, signal });
    return { standIn, hear };
  }

  test("uploads the recording whole, under its true extension", async () => {
    const { standIn, hear } = await connect();
    const { bytes } = await makeClip(sine(200, 1));
    expect(await hear(bytes)).toBe(transcript);

    const { file } = await readUpload(standIn.calls[0]);
    expect(file).toMatchObject({ name: "question.mp3", size: bytes.length });
  });

  test("uploads nothing that is not audio", async () => {
    const { standIn, hear } = await connect();
    expect((await failureOf(hear(Buffer.from("%PDF-1.7")))).kind).toBe("rejected");
    expect(standIn.calls).toEqual([]);
  });

  test.each([
    ["a rate limit", faults.rateLimit(3), { kind: "rate-limit", details: { retryAfterMs: 3_000 } }],
    ["a spent quota", faults.quota, { kind: "quota" }],
    ["a server error", faults.serverError, { kind: "unavailable" }],
    ["a reply cut short", cutBody, { kind: "unavailable" }],
    ["a reply without text", (_call, response) => sendJson(response, 200, null), { kind: "bad-output" }],
  ])("reports %s after one call", async (_, fault, expected) => {
    const { standIn, hear } = await connect();
    standIn.failNext(fault);
    expect(await failureOf(hear())).toMatchObject(expected);
    expect(standIn.calls).toHaveLength(1);
  });

  test("names the setting of a wrong key, and never shows the key", async () => {
    const { hear } = await connect({ [key]: "not-the-key" });
    const { message } = await failureOf(hear());
    expect(message).toContain(key);
    expect(message).not.toContain("not-the-key");
  });

  test("gives up on a stalled reply", async () => {
    const { standIn, hear } = await connect({ TRANSCRIPTION_TIMEOUT_SECONDS: "1" });
    standIn.failNext(stallBody);
    expect((await failureOf(hear())).kind).toBe("timeout");
  });

  test("stops when cancelled", async () => {
    const { standIn, hear } = await connect();
    const controller = new AbortController();
    standIn.failNext((call, response) => {
      controller.abort(new Error("Cancelled"));
      hang(call, response);
    });
    await expect(hear(WAV, controller.signal)).rejects.toThrow("Cancelled");
    await expect.poll(() => standIn.calls[0].aborted).toBe(true);
  });
});

test("OpenAI's spending limit is a spent quota here too, and not a rate limit", async ({ signal }) => {
  const standIn = await startOpenAiAudio();
  onTestFinished(standIn.close);
  const error = { code: "project_spend_limit_exceeded", message: "The limit is reached." };
  standIn.failNext((_call, response) => sendJson(response, 429, { error }));
  const transcriber = await createVendorTranscriber(parseSettings(standIn.env));
  await expect(transcriber?.transcribe({ bytes: WAV, signal })).rejects.toMatchObject({ kind: "quota" });
});

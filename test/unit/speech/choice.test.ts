import { expect, test } from "vitest";
import { parseSettings } from "../../../lib/config/settings.js";
import { pickVoices } from "../../../lib/providers/speech/elevenlabs-voices.js";
import { createSpeech, fallbackSettings, speechProviderName } from "../../../worker/providers/speech.js";
import {
  createVendorTranscriber,
  transcriptionProviderName,
} from "../../../worker/providers/transcription.js";

test.each([
  [{}, "local", "local"],
  [{ OPENAI_API_KEY: "k", OPENAI_BASE_URL: "http://127.0.0.1:1" }, "local", "local"],
  [{ OPENAI_API_KEY: "k", OPENAI_BASE_URL: "https://api.openai.com/v1/" }, "local", "openai"],
  [
    { TTS_BASE_URL: "http://127.0.0.1:1", OPENAI_BASE_URL: "http://127.0.0.1:1" },
    "openai-compatible",
    "local",
  ],
  [{ TTS_BASE_URL: "http://127.0.0.1:1", GROQ__API_KEY: "k" }, "groq", "groq"],
  [{ GROQ_API_KEY: "k", ELEVENLABS_API_KEY: "k", OPENAI_API_KEY: "k" }, "elevenlabs", "openai"],
  [{ ELEVENLABS_API_KEY: "k", GOOGLE_APPLICATION_CREDENTIALS: "file" }, "google", "local"],
  [{ TTS_PROVIDER: "google", GOOGLE_TTS_DEFAULT_CREDENTIALS: "true" }, "google", "local"],
  [{ GROQ_API_KEY: "k", TTS_PROVIDER: "Local", TRANSCRIPTION_PROVIDER: "none" }, "local", "none"],
])("with %o, %s speaks and %s listens", (env, speech, transcription) => {
  expect(speechProviderName(parseSettings(env))).toBe(speech);
  expect(transcriptionProviderName(parseSettings(env))).toBe(transcription);
});

test("nothing is built for a provider that is off or local", async () => {
  const settings = parseSettings({ TTS_PROVIDER: "none" });
  expect([await createSpeech(settings, null), await createVendorTranscriber(settings)]).toEqual([null, null]);
});

test("a vendor that is named without its key stops the start", () => {
  const env = {
    TTS_PROVIDER: "google",
    GOOGLE_TTS_DEFAULT_CREDENTIALS: "false",
    TRANSCRIPTION_PROVIDER: "groq",
  };
  expect(() => parseSettings(env)).toThrow(
    /GOOGLE_TTS_API_KEY\n.*TRANSCRIPTION_PROVIDER=groq needs GROQ_API_KEY/,
  );
});

test("ElevenLabs' voices are unlike, never a clone, premade only at need, and the same in any order", () => {
  const voice = (voiceId: string, category: string, gender: string) => ({
    voiceId,
    category,
    labels: { gender },
  });
  const clones = [voice("a", "cloned", "male"), { ...voice("b", "professional", "male"), isOwner: true }];
  const premade = voice("c", "premade", "male");
  const account = [...clones, premade, voice("d", "generated", "female"), voice("e", "generated", "female")];

  expect(pickVoices({}, account)).toEqual({ researcher: "d", validator: "e" });
  expect(pickVoices({}, [...account, voice("f", "generated", "male")].reverse()).validator).toBe("f");
  expect(pickVoices({ validator: "a" }, [...clones, premade])).toEqual({ researcher: "c", validator: "a" });
  expect(() => pickVoices({}, clones)).toThrow("never picked unasked");
});

test.each([
  [{ GROQ_API_KEY: "k", RESEARCHER_VOICE: "troy" }, "local"],
  [{ GROQ_API_KEY: "k", ELEVENLABS_API_KEY: "k", TTS_FALLBACK: "groq" }, "groq"],
  [{ GROQ_API_KEY: "k", TTS_FALLBACK: "none" }, "none"],
  [{}, "none"],
])("with %o the fallback is %s, in its own voices", (env, TTS_PROVIDER) => {
  expect(fallbackSettings(parseSettings(env))).toMatchObject({ TTS_PROVIDER, RESEARCHER_VOICE: undefined });
});

import { z } from "zod";
import { apiKey, flag, httpUrl, oneOf, type RawSettings, text, wholeNumber } from "../fields.js";

const SPEECH_PROVIDERS = ["google", "elevenlabs", "groq", "openai-compatible", "local", "none"] as const;

export const speechFields = {
  TTS_PROVIDER: oneOf(...SPEECH_PROVIDERS),
  TTS_FALLBACK: oneOf(...SPEECH_PROVIDERS),
  GOOGLE_APPLICATION_CREDENTIALS: text,
  GOOGLE_TTS_API_KEY: apiKey,
  GOOGLE_TTS_DEFAULT_CREDENTIALS: flag(false),
  GOOGLE_TTS_BASE_URL: httpUrl,
  ELEVENLABS_API_KEY: apiKey,
  ELEVENLABS_BASE_URL: httpUrl,
  GROQ_API_KEY: apiKey,
  GROQ_BASE_URL: httpUrl,
  TTS_BASE_URL: httpUrl,
  TTS_API_KEY: apiKey,
  TTS_MODEL: text,
  RESEARCHER_VOICE: text,
  VALIDATOR_VOICE: text,
  /** 0 leaves it to the provider. */
  TTS_CONCURRENCY: wholeNumber(0, 0, 1_000),
  TTS_TIMEOUT_SECONDS: wholeNumber(30, 1, 600),
  TRANSCRIPTION_PROVIDER: oneOf("openai", "groq", "local", "none"),
  TRANSCRIPTION_MODEL: text,
  TRANSCRIPTION_TIMEOUT_SECONDS: wholeNumber(60, 1, 600),
};

/** Any one of its settings is enough for a vendor. */
const SPEECH_NEEDS = new Map([
  ["google", ["GOOGLE_APPLICATION_CREDENTIALS", "GOOGLE_TTS_API_KEY"]],
  ["elevenlabs", ["ELEVENLABS_API_KEY"]],
  ["groq", ["GROQ_API_KEY"]],
  ["openai-compatible", ["TTS_BASE_URL"]],
]);
const NEEDS = {
  TTS_PROVIDER: SPEECH_NEEDS,
  TTS_FALLBACK: SPEECH_NEEDS,
  TRANSCRIPTION_PROVIDER: new Map([
    ["openai", ["OPENAI_API_KEY", "OPENAI_BASE_URL"]],
    ["groq", ["GROQ_API_KEY"]],
  ]),
};

export function speechProblems(raw: RawSettings): string[] {
  const googleFindsItsOwn = z.stringbool().safeParse(raw.GOOGLE_TTS_DEFAULT_CREDENTIALS).data;
  return Object.entries(NEEDS).flatMap(([setting, vendors]) => {
    const vendor = raw[setting]?.toLowerCase() ?? "";
    const needed = vendors.get(vendor);
    if (!needed || needed.some((name) => raw[name]) || (vendor === "google" && googleFindsItsOwn)) return [];
    return [`${setting}=${raw[setting]} needs ${needed.join(" or ")}`];
  });
}

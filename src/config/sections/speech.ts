import { httpUrl, oneOf, type RawSettings, text } from "../fields.js";

export const speechFields = {
  TTS_PROVIDER: oneOf("google", "elevenlabs", "groq", "openai-compatible", "local", "none"),
  GOOGLE_APPLICATION_CREDENTIALS: text,
  GOOGLE_TTS_API_KEY: text,
  GOOGLE_TTS_BASE_URL: httpUrl,
  ELEVENLABS_API_KEY: text,
  ELEVENLABS_BASE_URL: httpUrl,
  GROQ_API_KEY: text,
  GROQ_BASE_URL: httpUrl,
  TTS_BASE_URL: httpUrl,
  TTS_MODEL: text,
  RESEARCHER_VOICE: text,
  VALIDATOR_VOICE: text,
};

const NEEDS_ONE_OF = new Map([
  ["google", ["GOOGLE_APPLICATION_CREDENTIALS", "GOOGLE_TTS_API_KEY"]],
  ["elevenlabs", ["ELEVENLABS_API_KEY"]],
  ["groq", ["GROQ_API_KEY"]],
  ["openai-compatible", ["TTS_BASE_URL"]],
]);

export function speechProblems(raw: RawSettings): string[] {
  const needed = NEEDS_ONE_OF.get(raw.TTS_PROVIDER?.toLowerCase() ?? "");
  if (!needed || needed.some((name) => raw[name])) return [];
  return [`TTS_PROVIDER=${raw.TTS_PROVIDER} needs ${needed.join(" or ")}`];
}

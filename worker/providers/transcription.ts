import type { Settings } from "../../lib/config/settings.js";
import type { Transcriber } from "../../lib/providers/transcription/transcriber.js";
import { isOpenAiItself, OPENAI_DEFAULTS } from "../../lib/providers/vendors/openai-defaults.js";

/** The provider that is named, else the first that has a key, else local Whisper. */
export function transcriptionProviderName(
  settings: Settings,
): NonNullable<Settings["TRANSCRIPTION_PROVIDER"]> {
  if (settings.TRANSCRIPTION_PROVIDER) return settings.TRANSCRIPTION_PROVIDER;
  // Few compatible servers transcribe, and a recording should not be sent to find out.
  if (settings.OPENAI_API_KEY && isOpenAiItself(settings.OPENAI_BASE_URL ?? OPENAI_DEFAULTS.baseUrl))
    return "openai";
  return settings.GROQ_API_KEY ? "groq" : "local";
}

/** Null when local Whisper should serve, or nothing. */
export async function createVendorTranscriber(settings: Settings): Promise<Transcriber | null> {
  const options = {
    model: settings.TRANSCRIPTION_MODEL,
    timeoutSeconds: settings.TRANSCRIPTION_TIMEOUT_SECONDS,
  };
  switch (transcriptionProviderName(settings)) {
    case "openai": {
      const { createOpenAiTranscriber } = await import("../../lib/providers/transcription/openai.js");
      return createOpenAiTranscriber(settings.OPENAI_API_KEY, {
        ...options,
        baseUrl: settings.OPENAI_BASE_URL,
      });
    }
    case "groq": {
      const { createGroqTranscriber } = await import("../../lib/providers/transcription/groq.js");
      return createGroqTranscriber(settings.GROQ_API_KEY ?? "", {
        ...options,
        baseUrl: settings.GROQ_BASE_URL,
      });
    }
    default:
      return null;
  }
}

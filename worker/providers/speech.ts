import { warmUpEncoder } from "../../lib/audio/mp3.js";
import type { Settings } from "../../lib/config/settings.js";
import { createEspeak, missingEspeak } from "../../lib/providers/speech/espeak.js";
import type { Speech } from "../../lib/providers/speech/speech.js";
import type { SpeechOptions } from "../../lib/providers/speech/vendor-speech.js";

type SpeechProviderName = NonNullable<Settings["TTS_PROVIDER"]>;

/** The provider that is named, else the first that is configured, else the local voice. */
export function speechProviderName(settings: Settings): SpeechProviderName {
  if (settings.TTS_PROVIDER) return settings.TTS_PROVIDER;
  const { GOOGLE_APPLICATION_CREDENTIALS, GOOGLE_TTS_API_KEY, GOOGLE_TTS_DEFAULT_CREDENTIALS } = settings;
  if (GOOGLE_APPLICATION_CREDENTIALS || GOOGLE_TTS_API_KEY || GOOGLE_TTS_DEFAULT_CREDENTIALS) return "google";
  if (settings.ELEVENLABS_API_KEY) return "elevenlabs";
  if (settings.GROQ_API_KEY) return "groq";
  return settings.TTS_BASE_URL ? "openai-compatible" : "local";
}

/** The settings that the fallback speaks by. The chosen model and voices are the first provider's. */
export function fallbackSettings(settings: Settings): Settings {
  const [first, fallback] = [speechProviderName(settings), settings.TTS_FALLBACK ?? "local"];
  return {
    ...settings,
    TTS_PROVIDER: first === "none" || first === fallback ? "none" : fallback,
    TTS_MODEL: undefined,
    RESEARCHER_VOICE: undefined,
    VALIDATOR_VOICE: undefined,
    TTS_CONCURRENCY: 0,
    // An outage is no time for a download.
    LOCAL_MODELS: settings.LOCAL_MODELS === "off" ? "off" : "cached",
  };
}

export function needsEspeak(settings: Settings): boolean {
  return [settings, fallbackSettings(settings)].map(speechProviderName).includes("local");
}

/** Null when speech is off. */
export async function createSpeech(settings: Settings, espeakProgram: string | null): Promise<Speech | null> {
  const name = speechProviderName(settings);
  if (name === "none") return null;
  const [speech] = await Promise.all([load(name, settings, espeakProgram), warmUpEncoder()]);
  return speech;
}

/** An SDK takes up to seconds and a hundred megabytes to load, so only the chosen one is imported. */
async function load(
  name: Exclude<SpeechProviderName, "none">,
  settings: Settings,
  espeakProgram: string | null,
): Promise<Speech> {
  const options: SpeechOptions = {
    model: settings.TTS_MODEL,
    voices: { researcher: settings.RESEARCHER_VOICE, validator: settings.VALIDATOR_VOICE },
    concurrency: settings.TTS_CONCURRENCY || undefined,
    timeoutSeconds: settings.TTS_TIMEOUT_SECONDS,
  };
  switch (name) {
    case "google": {
      const { createGoogleSpeech } = await import("../../lib/providers/speech/google.js");
      const credentials = {
        apiKey: settings.GOOGLE_TTS_API_KEY,
        file: settings.GOOGLE_APPLICATION_CREDENTIALS,
      };
      return createGoogleSpeech(credentials, { ...options, baseUrl: settings.GOOGLE_TTS_BASE_URL });
    }
    case "elevenlabs": {
      const { createElevenLabsSpeech } = await import("../../lib/providers/speech/elevenlabs.js");
      return createElevenLabsSpeech(settings.ELEVENLABS_API_KEY ?? "", {
        ...options,
        baseUrl: settings.ELEVENLABS_BASE_URL,
      });
    }
    case "groq": {
      const { createGroqSpeech } = await import("../../lib/providers/speech/groq.js");
      return createGroqSpeech(settings.GROQ_API_KEY ?? "", { ...options, baseUrl: settings.GROQ_BASE_URL });
    }
    case "openai-compatible": {
      const { createCompatibleSpeech } = await import("../../lib/providers/speech/openai-compatible.js");
      return createCompatibleSpeech(settings.TTS_API_KEY, { ...options, baseUrl: settings.TTS_BASE_URL });
    }
    case "local":
      return espeakProgram ? createEspeak(espeakProgram, options.voices) : missingEspeak;
  }
}

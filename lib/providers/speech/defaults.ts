import type { Voices } from "./speech.js";

/** What serves when TTS_MODEL, RESEARCHER_VOICE and VALIDATOR_VOICE are unset. Vendors retire these often. */
export const SPEECH_DEFAULTS = {
  google: { model: "Chirp3-HD", voices: { researcher: "Kore", validator: "Charon" } },
  // No voice is open to every ElevenLabs account, so two are taken from the account's own list.
  elevenlabs: { model: "eleven_flash_v2_5" },
  groq: { model: "canopylabs/orpheus-v1-english", voices: { researcher: "hannah", validator: "daniel" } },
  // OpenAI's names, which most speech servers map to models and voices of their own.
  openaiCompatible: { model: "tts-1", voices: { researcher: "nova", validator: "onyx" } },
  espeak: { voices: { researcher: "f3", validator: "m3" } },
} satisfies Record<string, { model?: string; voices?: Voices }>;

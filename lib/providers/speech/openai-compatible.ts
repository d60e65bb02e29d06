import { Client } from "../vendors/openai-client.js";
import { readOpenAiRefusal } from "../vendors/openai-failure.js";
import type { Speech } from "./speech.js";
import { audioReply } from "./vendor-sound.js";
import {
  callQueue,
  describeVoices,
  SPEECH_SETTINGS,
  type SpeechOptions,
  vendorSpeech,
} from "./vendor-speech.js";
import { completeVoices, SPEECH_DEFAULTS } from "./voices.js";

/** Any server with OpenAI's `/audio/speech`. It is asked for WAV, which states its own rate. */
export function createCompatibleSpeech(apiKey: string | undefined, options: SpeechOptions): Speech {
  const client = new Client({ apiKey, baseUrl: options.baseUrl });
  const model = options.model ?? SPEECH_DEFAULTS.openaiCompatible.model;
  const voices = completeVoices(options.voices, SPEECH_DEFAULTS.openaiCompatible.voices);
  return vendorSpeech({
    name: "openai-compatible",
    label: "The speech server",
    detail: describeVoices("The speech server at TTS_BASE_URL", model, voices),
    secrets: [apiKey],
    timeoutSeconds: options.timeoutSeconds,
    settings: { ...SPEECH_SETTINGS, key: "TTS_API_KEY", address: "TTS_BASE_URL" },
    readRefusal: readOpenAiRefusal,
    limit: { unit: "characters", request: 4_096 },
    queue: callQueue(options.concurrency),
    prepare: ({ text, speaker }) => ({
      text,
      async synthesize(input, signal) {
        const request = { model, voice: voices[speaker], input, response_format: "wav" } as const;
        return audioReply(await client.audio.speech.create(request, { signal }));
      },
    }),
  });
}

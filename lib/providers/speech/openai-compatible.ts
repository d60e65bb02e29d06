import { Client } from "../vendors/openai-client.js";
import { readOpenAiRefusal } from "../vendors/openai-failure.js";
import type { Speech } from "./speech.js";
import { type AudioReply, audioReply } from "./vendor-sound.js";
import {
  callQueue,
  describeVoices,
  SPEECH_SETTINGS,
  type SpeechOptions,
  vendorSpeech,
} from "./vendor-speech.js";
import { completeVoices, SPEECH_DEFAULTS } from "./voices.js";

const REFUSED_REQUEST = [400, 404, 422];
const SPEECH_MODEL = /tts|kokoro|piper|orpheus/i;

/** Any server with OpenAI's `/audio/speech`. It is asked for WAV, which states its own rate. */
export function createCompatibleSpeech(apiKey: string | undefined, options: SpeechOptions): Speech {
  const client = new Client({ apiKey, baseUrl: options.baseUrl });
  let model = options.model ?? SPEECH_DEFAULTS.openaiCompatible.model;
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
    prepare: ({ speaker }) => ({
      async synthesize(input, signal) {
        const say = async (model: string): Promise<AudioReply> => {
          const request = { model, voice: voices[speaker], input, response_format: "wav" } as const;
          return audioReply(await client.audio.speech.create(request, { signal }));
        };
        const tried = model;
        return say(tried).catch(async (error: unknown) => {
          const mayLackModel =
            !options.model && REFUSED_REQUEST.includes(readOpenAiRefusal(error)?.status ?? 0);
          const listed = mayLackModel ? await client.models.list({ signal }).catch(() => null) : null;
          const own = listed?.data.find(({ id }) => SPEECH_MODEL.test(id))?.id;
          if (!own || own === tried) throw error;
          const reply = await say(own);
          model = own;
          return reply;
        });
      },
    }),
  });
}

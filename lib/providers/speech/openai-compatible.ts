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

const REFUSED_REQUEST = [400, 404, 415, 422];
const SPEECH_MODEL = /tts|kokoro|piper|orpheus/i;

/** Any server with OpenAI's `/audio/speech`. It is asked for MP3, and for WAV once it has failed to make a first one. */
export function createCompatibleSpeech(apiKey: string | undefined, options: SpeechOptions): Speech {
  const client = new Client({ apiKey, baseUrl: options.baseUrl });
  let model = options.model ?? SPEECH_DEFAULTS.openaiCompatible.model;
  let format: "mp3" | "wav" | undefined;
  const voices = completeVoices(options.voices, SPEECH_DEFAULTS.openaiCompatible.voices);

  async function say(voice: string, input: string, signal: AbortSignal): Promise<AudioReply> {
    const request = { model, voice, input, response_format: format ?? "mp3" };
    try {
      const reply = await audioReply(await client.audio.speech.create(request, { signal }));
      format ??= "mp3";
      return reply;
    } catch (error) {
      const status = readOpenAiRefusal(error)?.status ?? 0;
      const isRefused = REFUSED_REQUEST.includes(status);
      if (isRefused && !options.model) model = (await ownModel(signal)) ?? model;
      if (model === request.model && (isRefused || status === 500)) format ??= "wav";
      const isOther = model !== request.model || (format ?? "mp3") !== request.response_format;
      if (isRefused && isOther) return say(voice, input, signal);
      throw error;
    }
  }

  async function ownModel(signal: AbortSignal): Promise<string | undefined> {
    const listed = await client.models.list({ signal }).catch(() => null);
    return listed?.data.find(({ id }) => SPEECH_MODEL.test(id))?.id;
  }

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
    prepare: ({ speaker }) => ({ synthesize: (input, signal) => say(voices[speaker], input, signal) }),
  });
}

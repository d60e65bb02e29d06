import { GROQ_ACCOUNT_SETTINGS, groqClient, readGroqRefusal } from "../vendors/groq-client.js";
import type { Speech } from "./speech.js";
import { audioReply } from "./vendor-sound.js";
import {
  callQueue,
  describeVoices,
  SPEECH_SETTINGS,
  type SpeechOptions,
  vendorSpeech,
} from "./vendor-speech.js";
import { completeVoices, noVoiceWarning, SPEECH_DEFAULTS } from "./voices.js";

/** Each of Groq's models speaks one language, and has it in its name. */
const MODEL_LANGUAGES = { english: "en", arabic: "ar" };

export function createGroqSpeech(apiKey: string, options: SpeechOptions): Speech {
  const client = groqClient(apiKey, options.baseUrl);
  const model = options.model ?? SPEECH_DEFAULTS.groq.model;
  const voices = completeVoices(options.voices, SPEECH_DEFAULTS.groq.voices);
  const spoken = Object.entries(MODEL_LANGUAGES).find(([name]) => model.includes(name))?.[1];
  return vendorSpeech({
    name: "groq",
    label: "Groq",
    detail: describeVoices("Groq", model, voices),
    secrets: [apiKey],
    timeoutSeconds: options.timeoutSeconds,
    settings: { ...SPEECH_SETTINGS, ...GROQ_ACCOUNT_SETTINGS },
    readRefusal: readGroqRefusal,
    limit: { unit: "characters", request: 200 },
    queue: callQueue(options.concurrency),
    prepare: ({ speaker, language }) => ({
      warning: spoken && spoken !== language ? noVoiceWarning(`Groq's ${model}`, language) : undefined,
      async synthesize(input, signal) {
        const request = { model, voice: voices[speaker], input, response_format: "wav" } as const;
        return audioReply(await client.audio.speech.create(request, { signal }));
      },
    }),
  });
}

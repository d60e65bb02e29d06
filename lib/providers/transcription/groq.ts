import { GROQ_ACCOUNT_SETTINGS, groqClient, readGroqRefusal } from "../vendors/groq-client.js";
import type { Transcriber } from "./transcriber.js";
import {
  TRANSCRIPTION_DEFAULTS,
  TRANSCRIPTION_SETTINGS,
  type TranscriptionOptions,
  vendorTranscriber,
} from "./vendor-transcriber.js";

export function createGroqTranscriber(apiKey: string, options: TranscriptionOptions): Transcriber {
  const client = groqClient(apiKey, options.baseUrl);
  const model = options.model ?? TRANSCRIPTION_DEFAULTS.groq.model;
  return vendorTranscriber({
    name: "groq",
    label: "Groq transcription",
    model,
    secrets: [apiKey],
    timeoutSeconds: options.timeoutSeconds,
    settings: { ...TRANSCRIPTION_SETTINGS, ...GROQ_ACCOUNT_SETTINGS },
    readRefusal: readGroqRefusal,
    upload: (file, signal) =>
      client.audio.transcriptions.create({ file, model, response_format: "json" }, { signal }),
  });
}

import { TRANSCRIPTION_DEFAULTS } from "../speech/defaults.js";
import { openAiClient, readOpenAiRefusal } from "../speech/openai-client.js";
import type { Transcriber } from "./transcriber.js";
import {
  TRANSCRIPTION_SETTINGS,
  type TranscriptionOptions,
  vendorTranscriber,
} from "./vendor-transcriber.js";

export function createOpenAiTranscriber(
  apiKey: string | undefined,
  options: TranscriptionOptions,
): Transcriber {
  const client = openAiClient(apiKey, options.baseUrl);
  const model = options.model ?? TRANSCRIPTION_DEFAULTS.openai.model;
  return vendorTranscriber({
    name: "openai",
    label: "OpenAI transcription",
    model,
    secrets: [apiKey],
    timeoutSeconds: options.timeoutSeconds,
    settings: { ...TRANSCRIPTION_SETTINGS, key: "OPENAI_API_KEY", address: "OPENAI_BASE_URL" },
    readRefusal: readOpenAiRefusal,
    upload: (file, signal) =>
      client.audio.transcriptions.create({ file, model, response_format: "json" }, { signal }),
  });
}

import { Client } from "../vendors/openai-client.js";
import { readOpenAiRefusal } from "../vendors/openai-failure.js";
import type { Transcriber } from "./transcriber.js";
import {
  TRANSCRIPTION_DEFAULTS,
  TRANSCRIPTION_SETTINGS,
  type TranscriptionOptions,
  vendorTranscriber,
} from "./vendor-transcriber.js";

export function createOpenAiTranscriber(
  apiKey: string | undefined,
  options: TranscriptionOptions,
): Transcriber {
  const client = new Client({ apiKey, baseUrl: options.baseUrl });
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

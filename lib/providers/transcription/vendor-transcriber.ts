import { recordingFormat } from "../../audio/recording.js";
import { ProviderError } from "../error.js";
import { callVendor, type Vendor } from "../vendors/vendor-call.js";
import type { Transcriber } from "./transcriber.js";

/** What serves when TRANSCRIPTION_MODEL is unset. */
export const TRANSCRIPTION_DEFAULTS = {
  openai: { model: "gpt-transcribe" },
  groq: { model: "whisper-large-v3-turbo" },
};

export interface TranscriptionOptions {
  baseUrl?: string | undefined;
  model?: string | undefined;
  timeoutSeconds: number;
}

interface TranscriptionVendor extends Vendor {
  model: string;
  upload(file: File, signal: AbortSignal): Promise<{ text?: unknown }>;
}

export const TRANSCRIPTION_SETTINGS = {
  request: "the recording, TRANSCRIPTION_PROVIDER, TRANSCRIPTION_MODEL",
  timeout: "TRANSCRIPTION_TIMEOUT_SECONDS",
  provider: "TRANSCRIPTION_PROVIDER",
};

export function vendorTranscriber(vendor: TranscriptionVendor): Transcriber {
  const { name, label, model, settings } = vendor;
  return {
    info: { name, detail: `${label} (${model}).` },
    async transcribe({ bytes, signal }) {
      const format = recordingFormat(bytes);
      if (!format) throw new ProviderError(name, "rejected", "The recording is not audio in a known format.");
      // Vendors tell the format from the file's name.
      const file = new File([new Uint8Array(bytes)], `question.${format}`);
      const reply = await callVendor(vendor, signal, (call) => vendor.upload(file, call));
      if (typeof reply?.text === "string") return reply.text.trim();
      throw new ProviderError(name, "bad-output", `${label} sent no transcript. Check ${settings.address}.`);
    },
  };
}

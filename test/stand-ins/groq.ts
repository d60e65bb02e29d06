import { type Handler, sendJson, startStandIn } from "./server.js";
import {
  pitches,
  readUpload,
  type SpeechStandIn,
  type SpeechStandInOptions,
  streamedWav,
  thinkAbout,
  tone,
} from "./sound.js";

const KEY = "groq-stand-in-key";
const SAMPLE_RATE = 48_000;
const PITCHES = pitches("hannah", "daniel", "autumn", "austin", "diana", "troy");

export interface GroqOptions extends SpeechStandInOptions {
  /** What every recording is heard to say. */
  transcript?: string;
}

const failure =
  (status: number, code: string, message: string, headers = {}): Handler =>
  (_call, response) =>
    sendJson(response, status, { error: { message, type: "invalid_request_error", code } }, headers);

export const groqFaults = {
  rateLimit: (seconds: number) =>
    failure(429, "rate_limit_exceeded", "Rate limit reached.", { "retry-after": seconds }),
  quota: failure(429, "rate_limit_exceeded", "Rate limit reached on tokens per day.", {
    "retry-after": 5_400,
  }),
  wrongKey: failure(401, "invalid_api_key", "Invalid API Key"),
  termsNotAccepted: failure(400, "model_terms_required", "The model requires terms acceptance."),
  serverError: failure(503, "service_unavailable", "Service unavailable."),
};

const noSuchModel = failure(400, "model_decommissioned", "The model is no longer supported.");

export async function startGroq(options: GroqOptions = {}): Promise<SpeechStandIn> {
  const speak: Handler = async (call, response) => {
    const { model, voice, input, response_format } = call.body;
    const hertz = PITCHES.get(voice);
    if (model !== "canopylabs/orpheus-v1-english") return noSuchModel(call, response);
    if (!hertz || input.length > 200 || response_format !== "wav") {
      return failure(
        400,
        "invalid_request",
        "Use a listed voice, WAV, and at most 200 characters.",
      )(call, response);
    }
    await thinkAbout(input, options);
    response
      .writeHead(200, { "content-type": "audio/wav" })
      .end(streamedWav(tone(input, hertz, SAMPLE_RATE), SAMPLE_RATE));
  };
  const transcribe: Handler = async (call, response) => {
    const { model, file } = await readUpload(call);
    if (!model.startsWith("whisper-large-v3")) return noSuchModel(call, response);
    if (!file) return failure(400, "invalid_request", "Unsupported file type.")(call, response);
    sendJson(response, 200, { text: ` ${options.transcript ?? ""}` });
  };
  const routes = new Map([
    ["/openai/v1/audio/speech", speak],
    ["/openai/v1/audio/transcriptions", transcribe],
  ]);
  const server = await startStandIn((call, response) => {
    if (call.headers.authorization !== `Bearer ${KEY}`) return groqFaults.wrongKey(call, response);
    return (routes.get(call.path) ?? failure(404, "unknown_url", "Unknown request URL."))(call, response);
  });
  return { ...server, env: { TTS_PROVIDER: "groq", GROQ_API_KEY: KEY, GROQ_BASE_URL: server.url } };
}

import { type Call, type Handler, sendJson, startStandIn } from "./server.js";
import {
  pitches,
  type SpeechStandIn,
  type SpeechStandInOptions,
  thinkAbout,
  tone,
  wavHeader,
} from "./sound.js";

const KEY = "google-stand-in-key";
const LINEAR16 = 1;
const PITCHES = pitches("Kore", "Charon", "Aoede", "Puck", "Leda", "Fenrir", "Zephyr", "Orus", "A", "B");

const failure =
  (code: number, status: string, message: string, headers = {}): Handler =>
  (_call, response) =>
    sendJson(response, code, { error: { code, message, status } }, headers);

export const googleFaults = {
  rateLimit: (seconds: number) =>
    failure(429, "RESOURCE_EXHAUSTED", "Quota exceeded for requests per minute.", { "retry-after": seconds }),
  quota: failure(429, "RESOURCE_EXHAUSTED", "Quota exceeded for characters per day."),
  wrongKey: failure(400, "INVALID_ARGUMENT", "API key not valid. Please pass a valid API key."),
  serverError: failure(503, "UNAVAILABLE", "The service is currently unavailable."),
};

export async function startGoogle(options: SpeechStandInOptions = {}): Promise<SpeechStandIn> {
  const server = await startStandIn(async (call, response) => {
    const refuse = refusal(call);
    if (refuse) return refuse(call, response);
    const { input, voice, audioConfig } = call.body;
    await thinkAbout(input.text, options);
    const samples = tone(input.text, pitchOf(voice.name), audioConfig.sampleRateHertz);
    const wav = Buffer.concat([wavHeader(audioConfig.sampleRateHertz, samples.length), samples]);
    sendJson(response, 200, { audioContent: wav.toString("base64") });
  });
  const env = { TTS_PROVIDER: "google", GOOGLE_TTS_API_KEY: KEY, GOOGLE_TTS_BASE_URL: server.url };
  // Should Google's library ever ask for a metadata server, a worker with these settings asks here.
  return { ...server, env: { ...env, GCE_METADATA_IP: new URL(server.url).host } };
}

function pitchOf(name: string): number {
  return PITCHES.get(name.split("-").at(-1) ?? "") ?? 0;
}

function refusal({ path, headers, body }: Call): Handler | undefined {
  const invalid = (message: string) => failure(400, "INVALID_ARGUMENT", message);
  if (path !== "/v1/text:synthesize") return failure(404, "NOT_FOUND", "No such method.");
  if (headers["x-goog-api-key"] !== KEY && !headers.authorization) return googleFaults.wrongKey;
  const { input, voice, audioConfig } = body;
  if (Buffer.byteLength(input.text) > 5_000)
    return invalid("The input is longer than the limit of 5000 bytes.");
  if (/[^.!?。！？]{301}/.test(input.text))
    return invalid("This request contains sentences that are too long.");
  if (audioConfig.audioEncoding !== LINEAR16) return invalid("This stand-in makes only LINEAR16.");
  const exists = voice.name.startsWith(`${voice.languageCode}-`) && pitchOf(voice.name);
  return exists ? undefined : invalid(`Voice '${voice.name}' does not exist.`);
}

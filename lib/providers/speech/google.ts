import { readFile } from "node:fs/promises";
import { type protos, TextToSpeechClient } from "@google-cloud/text-to-speech";
import { z } from "zod";
import { CLIP } from "../../audio/format.js";
import { ProviderError } from "../error.js";
import type { Refusal } from "../vendors/vendor-call.js";
import { googleVoice } from "./google-voices.js";
import type { Speech } from "./speech.js";
import {
  callQueue,
  describeVoices,
  SPEECH_SETTINGS,
  type SpeechOptions,
  vendorSpeech,
} from "./vendor-speech.js";
import { completeVoices, SPEECH_DEFAULTS } from "./voices.js";

/** The key if it is set, else the file. With neither, Google's library searches, and asks a metadata server. */
export interface GoogleCredentials {
  apiKey: string | undefined;
  file: string | undefined;
}

type ClientOptions = NonNullable<ConstructorParameters<typeof TextToSpeechClient>[0]>;
type SynthesisRequest = protos.google.cloud.texttospeech.v1.ISynthesizeSpeechRequest;
type Synthesis = Promise<[{ audioContent?: Uint8Array | null }]> & { cancel(): void };

const AUDIO = { audioEncoding: "LINEAR16", sampleRateHertz: CLIP.sampleRate } as const;

const credentialsFile = z.looseObject({ type: z.string() });
const httpError = z.object({
  message: z.string(),
  response: z.object({ status: z.number().min(400), headers: z.custom<Headers>() }),
});
const errorBody = z.object({ error: z.object({ message: z.string() }) });

export async function createGoogleSpeech(
  credentials: GoogleCredentials,
  options: SpeechOptions,
): Promise<Speech> {
  const client = await connect(credentials, options.baseUrl);
  const model = options.model ?? SPEECH_DEFAULTS.google.model;
  const voices = completeVoices(options.voices, SPEECH_DEFAULTS.google.voices);
  return vendorSpeech({
    name: "google",
    label: "Google Text-to-Speech",
    detail: describeVoices("Google Text-to-Speech", model, voices),
    secrets: [credentials.apiKey],
    timeoutSeconds: options.timeoutSeconds,
    settings: { ...SPEECH_SETTINGS, key: settingOf(credentials), address: "GOOGLE_TTS_BASE_URL" },
    readRefusal,
    // The limit on a sentence is unpublished. Sentences of about 300 characters have been refused.
    limit: { unit: "bytes", request: 5_000, sentence: 280 },
    queue: callQueue(options.concurrency),
    prepare({ speaker, language }) {
      const { voice, warning } = googleVoice(model, voices, speaker, language);
      return {
        warning,
        synthesize: async (piece, signal) => ({
          bytes: await synthesize(client, { input: { text: piece }, voice, audioConfig: AUDIO }, signal),
          raw: true,
        }),
      };
    },
  });
}

function settingOf({ apiKey, file }: GoogleCredentials): string {
  if (apiKey) return "GOOGLE_TTS_API_KEY";
  return file ? "GOOGLE_APPLICATION_CREDENTIALS" : "GOOGLE_TTS_DEFAULT_CREDENTIALS";
}

async function connect(
  credentials: GoogleCredentials,
  baseUrl: string | undefined,
): Promise<TextToSpeechClient> {
  try {
    // `fallback` is the library's word for REST, which unlike gRPC passes through any HTTP gateway.
    const client = new TextToSpeechClient({
      fallback: true,
      // Its own connections ignore a proxy.
      clientOptions: { transporterOptions: { fetchImplementation: fetch } },
      ...endpoint(baseUrl),
      ...(await signIn(credentials)),
    });
    await client.auth.getClient();
    await client.initialize();
    return client;
  } catch {
    const message = `${settingOf(credentials)} gives no usable Google credentials. Name a service account's JSON key file in GOOGLE_APPLICATION_CREDENTIALS, or set GOOGLE_TTS_API_KEY.`;
    throw new ProviderError("google", "auth", message);
  }
}

async function signIn({ apiKey, file }: GoogleCredentials): Promise<ClientOptions> {
  // Given a key alone, the library runs gcloud and asks a metadata server for a project, which speech never needs.
  if (apiKey) return { apiKey, projectId: "unused" };
  return file ? { credentials: credentialsFile.parse(JSON.parse(await readFile(file, "utf8"))) } : {};
}

function endpoint(baseUrl: string | undefined): ClientOptions {
  if (!baseUrl) return {};
  const { protocol, hostname, port } = new URL(baseUrl);
  const secure = protocol === "https:";
  return {
    protocol: secure ? "https" : "http",
    apiEndpoint: hostname,
    port: Number(port) || (secure ? 443 : 80),
  };
}

/** `client.synthesizeSpeech` wraps this same call, and drops the means to cancel it. */
async function synthesize(
  client: TextToSpeechClient,
  request: SynthesisRequest,
  signal: AbortSignal,
): Promise<Uint8Array> {
  const call: Synthesis = client.innerApiCalls.synthesizeSpeech?.(request, { retry: null });
  const cancel = (): void => call.cancel();
  signal.addEventListener("abort", cancel);
  const [{ audioContent }] = await call.finally(() => signal.removeEventListener("abort", cancel));
  return audioContent ?? new Uint8Array();
}

function readRefusal(error: unknown): Refusal | undefined {
  const { data } = httpError.safeParse(error);
  if (!data) return undefined;
  const refusal = { ...data.response, message: wordsIn(data.message) };
  // Google answers 400 to a wrong key and to a revoked service account.
  if (/API_KEY_INVALID|API key (?:not valid|expired)|invalid_grant/.test(data.message))
    return { ...refusal, kind: "auth" };
  return refusal.status === 429 && /per day/i.test(data.message) ? { ...refusal, kind: "quota" } : refusal;
}

function wordsIn(body: string): string {
  try {
    return errorBody.parse(JSON.parse(body)).error.message;
  } catch {
    return body;
  }
}

import { ElevenLabsClient, ElevenLabsError } from "@elevenlabs/elevenlabs-js";
import { z } from "zod";
import { callVendor, type Refusal, SDK_TIMEOUT_SECONDS, type Vendor } from "../vendors/vendor-call.js";
import { pickVoices } from "./elevenlabs-voices.js";
import type { Speech, Voices } from "./speech.js";
import type { AudioReply } from "./vendor-sound.js";
import { callQueue, SPEECH_SETTINGS, type SpeechOptions, vendorSpeech } from "./vendor-speech.js";
import { noVoiceWarning, SPEECH_DEFAULTS } from "./voices.js";

const FREE_PLAN_CONCURRENCY = 2;
const VOICE_LIST_LIFETIME_MS = 3_600_000;

const MULTILINGUAL =
  "ar bg cs da de el en es fi fil fr hi hr id it ja ko ms nl pl pt ro ru sk sv ta tl tr uk zh";
/** Newer models are not listed: they speak nearly every language. */
const MODEL_LANGUAGES = new Map([
  ["eleven_flash_v2", "en"],
  ["eleven_multilingual_v2", MULTILINGUAL],
  ["eleven_flash_v2_5", `${MULTILINGUAL} hu nb no vi`],
]);

const ONE_VOICE =
  "Both speakers have the same voice. Add another to the ElevenLabs account, or set VALIDATOR_VOICE.";

const errorBody = z.object({
  detail: z.object({ message: z.string(), code: z.string(), status: z.string() }).partial(),
});

export function createElevenLabsSpeech(apiKey: string, options: SpeechOptions): Speech {
  const { baseUrl, timeoutSeconds, model: modelId = SPEECH_DEFAULTS.elevenlabs.model } = options;
  const client = new ElevenLabsClient({
    apiKey,
    baseUrl,
    maxRetries: 0,
    timeoutInSeconds: SDK_TIMEOUT_SECONDS,
    // When `fetch` throws, the SDK leaves its timer running, which would keep a stopped worker alive.
    fetch: (input, init) => fetch(input, init).catch(() => Response.error()),
  });
  const vendor: Vendor = {
    name: "elevenlabs",
    label: "ElevenLabs",
    secrets: [apiKey],
    timeoutSeconds,
    settings: { ...SPEECH_SETTINGS, key: "ELEVENLABS_API_KEY", address: "ELEVENLABS_BASE_URL" },
    readRefusal,
  };
  const queue = callQueue(options.concurrency ?? FREE_PLAN_CONCURRENCY);
  const findVoices = voiceFinder(client, vendor, options.voices);

  async function synthesize(
    voice: string,
    text: string,
    abortSignal: AbortSignal,
    before?: string,
  ): Promise<AudioReply> {
    // The v3 model refuses this field.
    const previousText = modelId.startsWith("eleven_v3") ? undefined : before;
    const { data, rawResponse } = await client.textToSpeech
      .convert(voice, { text, previousText, modelId, outputFormat: "mp3_24000_48" }, { abortSignal })
      .withRawResponse();
    const allowed = Number.parseInt(rawResponse.headers.get("maximum-concurrent-requests") ?? "", 10);
    if (!options.concurrency && allowed > 0) queue.concurrency = allowed;
    const bytes = new Uint8Array(await new Response(data).arrayBuffer());
    return { bytes, contentType: rawResponse.headers.get("content-type") };
  }

  return vendorSpeech({
    ...vendor,
    detail: `ElevenLabs (${modelId}), with two of the account's voices.`,
    // The least that any model takes.
    limit: { unit: "characters", request: 5_000 },
    queue,
    // The Flash models skip the step that spells numbers out.
    misreadsDigits: modelId.includes("flash"),
    async prepare({ speaker, language }) {
      const voices = await findVoices();
      const alike = voices.researcher === voices.validator && !options.voices.validator;
      return {
        warning: languageWarning(modelId, language) ?? (alike ? ONE_VOICE : undefined),
        synthesize: (piece, signal, before) => synthesize(voices[speaker], piece, signal, before),
      };
    },
  });
}

/** Callers share one listing, so it is no caller's to cancel. A listing that failed is not kept. */
function voiceFinder(
  client: ElevenLabsClient,
  vendor: Vendor,
  chosen: Partial<Voices>,
): () => Promise<Voices> {
  const { researcher, validator } = chosen;
  if (researcher && validator) return async () => ({ researcher, validator });
  const list = (): Promise<Voices> =>
    callVendor(vendor, new AbortController().signal, async (abortSignal) => {
      const { voices } = await client.voices.search({ pageSize: 100 }, { abortSignal });
      return pickVoices(chosen, voices);
    });
  let latest: { voices: Promise<Voices>; expires: number } | undefined;
  return () => {
    if (!latest || latest.expires < Date.now()) {
      latest = { voices: list(), expires: Date.now() + VOICE_LIST_LIFETIME_MS };
      latest.voices.catch(() => {
        latest = undefined;
      });
    }
    return latest.voices;
  };
}

function languageWarning(model: string, language: string): string | undefined {
  const spoken = MODEL_LANGUAGES.get(model)?.split(" ");
  return spoken && !spoken.includes(language) ? noVoiceWarning(`ElevenLabs' ${model}`, language) : undefined;
}

function readRefusal(error: unknown): Refusal | undefined {
  if (!(error instanceof ElevenLabsError) || !error.statusCode || error.statusCode < 400) return undefined;
  const detail = errorBody.safeParse(error.body).data?.detail;
  const message = detail?.message ?? JSON.stringify(error.body) ?? "";
  const refusal = { status: error.statusCode, message, headers: error.rawResponse?.headers };
  const says = (code: string): boolean => detail?.code === code || detail?.status === code;
  // Spent credit comes as a 401, like a wrong key.
  if (says("quota_exceeded")) return { ...refusal, kind: "quota" };
  if (says("paid_plan_required")) {
    const advice = "Set RESEARCHER_VOICE and VALIDATOR_VOICE to voices that the account's plan allows.";
    return { ...refusal, kind: "rejected", advice };
  }
  if (says("missing_permissions")) {
    const advice =
      "Let ELEVENLABS_API_KEY use text to speech, and either read voices or set RESEARCHER_VOICE and VALIDATOR_VOICE.";
    return { ...refusal, advice };
  }
  return refusal;
}

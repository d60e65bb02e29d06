import { type Call, type Handler, sendJson, startStandIn } from "./server.js";
import {
  pitches,
  type SpeechStandIn,
  type SpeechStandInOptions,
  taggedMp3,
  thinkAbout,
  tone,
} from "./sound.js";

const KEY = "elevenlabs-stand-in-key";
const MODEL_CHARACTERS = new Map([
  ["eleven_flash_v2_5", 40_000],
  ["eleven_multilingual_v2", 10_000],
  ["eleven_v3", 5_000],
]);

/** The first is from the library, which a free plan lists but may not use. */
const ACCOUNT = [
  { voice_id: "a-library-voice", category: "professional", labels: { gender: "female" } },
  { voice_id: "own-low", category: "generated", labels: { gender: "male" } },
  { voice_id: "own-high", category: "generated", labels: { gender: "female" } },
];

export interface ElevenLabsOptions extends SpeechStandInOptions {
  /** The plan's limit on open requests. The free plan's is 2. */
  concurrency?: number;
  voices?: typeof ACCOUNT;
}

const failure =
  (code: number, status: string, message: string, headers = {}): Handler =>
  (_call, response) =>
    sendJson(response, code, { detail: { status, message } }, headers);

export const elevenLabsFaults = {
  rateLimit: (seconds: number) =>
    failure(429, "system_busy", "The system is busy.", { "retry-after": seconds }),
  quota: failure(401, "quota_exceeded", "This request exceeds your quota."),
  wrongKey: failure(401, "invalid_api_key", "Invalid API key"),
  cannotListVoices: failure(401, "missing_permissions", "The API key is missing the permission voices_read."),
  serverError: failure(500, "internal_error", "Something went wrong."),
};

export async function startElevenLabs(options: ElevenLabsOptions = {}): Promise<SpeechStandIn> {
  const { concurrency = 2, voices = ACCOUNT } = options;
  const hertz = pitches(...voices.map((voice) => voice.voice_id));
  let open = 0;

  function refusal({ query, body }: Call, voiceId: string): Handler | undefined {
    const voice = voices.find((candidate) => candidate.voice_id === voiceId);
    const characters = MODEL_CHARACTERS.get(body?.model_id);
    if (!voice) return failure(404, "voice_not_found", `A voice with the id ${voiceId} was not found.`);
    if (voice.category === "professional")
      return failure(402, "paid_plan_required", "Library voices need a paid plan.");
    if (!characters) return failure(400, "model_not_found", "No such model.");
    if (body.text.length > characters)
      return failure(400, "max_character_limit_exceeded", "The text is too long.");
    if (query.get("output_format") !== "mp3_24000_48")
      return failure(403, "output_format_not_allowed", "Not on this plan.");
    return open < concurrency ? undefined : failure(429, "too_many_concurrent_requests", "Too many at once.");
  }

  const server = await startStandIn(async (call, response) => {
    if (call.headers["xi-api-key"] !== KEY) return elevenLabsFaults.wrongKey(call, response);
    if (call.path === "/v2/voices")
      return sendJson(response, 200, { voices, has_more: false, total_count: voices.length });
    const voiceId = call.path.replace("/v1/text-to-speech/", "");
    const refuse = refusal(call, voiceId);
    if (refuse) return refuse(call, response);
    open++;
    await thinkAbout(call.body.text, options);
    open--;
    const file = taggedMp3(tone(call.body.text, hertz.get(voiceId) ?? 0), 48);
    response.writeHead(200, { "content-type": "audio/mpeg", "maximum-concurrent-requests": concurrency });
    response.write(file.subarray(0, 101), () => response.end(file.subarray(101)));
  });
  return {
    ...server,
    env: { TTS_PROVIDER: "elevenlabs", ELEVENLABS_API_KEY: KEY, ELEVENLABS_BASE_URL: server.url },
  };
}

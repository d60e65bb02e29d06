import { type Handler, sendJson, startStandIn } from "./server.js";
import {
  pitches,
  readUpload,
  type SpeechStandIn,
  type SpeechStandInOptions,
  streamedWav,
  taggedMp3,
  thinkAbout,
  tone,
} from "./sound.js";

const KEY = "speech-server-stand-in-key";
const PITCHES = pitches("nova", "onyx", "coral", "cedar", "marin", "echo", "alloy");

export interface SpeechServerOptions extends SpeechStandInOptions {
  /** What every recording is heard to say. */
  transcript?: string;
  formats?: ("mp3" | "wav")[];
  /** The samples that say a text, at 24 kHz. By default a tone. */
  say?: (text: string, hertz: number) => Buffer | Promise<Buffer>;
}

const failure =
  (status: number, type: string, message: string, headers = {}): Handler =>
  (_call, response) =>
    sendJson(response, status, { error: { message, type, code: null, param: null } }, headers);

const invalid = (message: string) => failure(400, "invalid_request_error", message);

const wrongKey: Handler = (call, response) =>
  failure(
    401,
    "invalid_request_error",
    `Incorrect API key provided: ${call.headers.authorization}`,
  )(call, response);

export const speechServerFaults = {
  rateLimit: (seconds: number) => failure(429, "requests", "Rate limit reached.", { "retry-after": seconds }),
  quota: failure(429, "insufficient_quota", "You exceeded your current quota."),
  wrongKey,
  serverError: failure(500, "server_error", "The server had an error."),
};

/** OpenAI's two audio routes, as OpenAI and self-hosted speech servers have them. A key is optional. */
export async function startSpeechServer(options: SpeechServerOptions = {}): Promise<SpeechStandIn> {
  const { formats = ["mp3", "wav"], say = tone } = options;
  // Made once, so that a benchmark does not measure the stand-in.
  const files = new Map<string, Promise<Buffer>>();
  const fileOf = async (text: string, hertz: number, format: string) =>
    format === "mp3" ? taggedMp3(await say(text, hertz), 128) : streamedWav(await say(text, hertz));
  const speak: Handler = async (call, response) => {
    const { voice, input, response_format = "mp3" } = call.body;
    const hertz = PITCHES.get(voice);
    if (!hertz) return invalid(`There is no voice ${voice}.`)(call, response);
    if (input.length > 4_096) return invalid("The input is longer than 4096 characters.")(call, response);
    if (!formats.includes(response_format))
      return invalid(`response_format must be one of: ${formats}.`)(call, response);
    const key = [voice, response_format, input].join("/");
    if (!files.has(key)) files.set(key, fileOf(input, hertz, response_format));
    const [file] = await Promise.all([files.get(key), thinkAbout(input, options)]);
    response
      .writeHead(200, { "content-type": response_format === "mp3" ? "audio/mpeg" : "audio/wav" })
      .end(file);
  };
  const transcribe: Handler = async (call, response) => {
    if (!(await readUpload(call)).file) return invalid("Unsupported file format.")(call, response);
    sendJson(response, 200, { text: options.transcript ?? "" });
  };
  const routes = new Map([
    ["/v1/audio/speech", speak],
    ["/v1/audio/transcriptions", transcribe],
  ]);
  const server = await startStandIn((call, response) => {
    const { authorization = `Bearer ${KEY}` } = call.headers;
    if (authorization !== `Bearer ${KEY}`) return wrongKey(call, response);
    return (routes.get(call.path) ?? failure(404, "invalid_request_error", "Not found."))(call, response);
  });
  return {
    ...server,
    env: { TTS_PROVIDER: "openai-compatible", TTS_BASE_URL: `${server.url}/v1`, TTS_API_KEY: KEY },
  };
}

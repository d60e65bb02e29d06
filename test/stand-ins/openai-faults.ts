import { openReply, promptTokens, streamReply } from "./openai-wire.js";
import { type Handler, sendJson } from "./server.js";

function failure(status: number, error: object, headers = {}): Handler {
  const body = { error: { type: "invalid_request_error", code: null, param: null, ...error } };
  return (_call, response) => sendJson(response, status, body, headers);
}

const OPENING = '{"spoken":"It began';

/** Handlers for `failNext`. Each is a function that makes one. */
export const openAiFaults = {
  rateLimit: (delayMs = 1000): Handler =>
    failure(
      429,
      { type: "tokens", code: "rate_limit_exceeded", message: "Rate limit reached on tokens per min (TPM)." },
      { "retry-after-ms": String(delayMs), "retry-after": String(Math.ceil(delayMs / 1000)) },
    ),
  /** The 429 that waiting cannot cure. */
  requestTooLarge: (limit = 30_000): Handler =>
    failure(429, {
      type: "tokens",
      code: "rate_limit_exceeded",
      message: `Request too large on tokens per min (TPM): Limit ${limit}, Requested ${limit * 2}. The input or output tokens must be reduced.`,
    }),
  contextOverflow:
    (limit = 128_000): Handler =>
    (call, response) =>
      failure(400, {
        code: "context_length_exceeded",
        message: `This model's maximum context length is ${limit} tokens. Your messages hold ${promptTokens(call)} tokens.`,
      })(call, response),
  quota: (): Handler =>
    failure(429, {
      type: "insufficient_quota",
      code: "insufficient_quota",
      message: "You exceeded your current quota.",
    }),
  /** Echoes the key, as some servers do. */
  wrongKey: (): Handler => (call, response) =>
    failure(401, {
      code: "invalid_api_key",
      message: `Incorrect API key provided: ${call.headers.authorization?.replace("Bearer ", "")}.`,
    })(call, response),
  serverError: (status = 500): Handler =>
    failure(status, { type: "server_error", message: "The server had an error." }),
  unknownModel: (): Handler =>
    failure(404, { code: "model_not_found", message: "The model does not exist." }),
  badRequest: (message: string, param: string | null = null): Handler => failure(400, { message, param }),
  unsupportedParameter: (param: string): Handler =>
    failure(400, { code: "unsupported_parameter", param, message: `Unsupported parameter: '${param}'.` }),
  refusal: (): Handler => (call, response) => streamReply(call, response, "", { ending: "refusal" }),
  truncated:
    (text = OPENING): Handler =>
    (call, response) =>
      streamReply(call, response, text, { ending: "length" }),
  /** Sends `text`, then drops the connection. */
  cutStream:
    (text = OPENING): Handler =>
    (call, response) =>
      streamReply(call, response, text, { midway: { after: text, run: () => response.destroy() } }),
  /** Sends `text`, then nothing, for ever. */
  stalledStream:
    (text = OPENING): Handler =>
    (call, response) =>
      openReply(call, response).send(text),
  endlessStream:
    (piece = " ", everyMs = 20): Handler =>
    (call, response) => {
      const reply = openReply(call, response);
      const timer = setInterval(() => reply.send(piece), everyMs);
      response.on("close", () => clearInterval(timer));
    },
};

import type { ServerResponse } from "node:http";
import { crc32 } from "node:zlib";
import { openAiFaults } from "./openai-faults.js";
import {
  countTokens,
  formatOf,
  promptTokens,
  requestOf,
  type ScriptedRequest,
  streamReply,
} from "./openai-wire.js";
import { type Call, type StandIn, sendJson, startStandIn } from "./server.js";

export { openAiFaults } from "./openai-faults.js";
export { openReply, promptTokens, requestOf, type ScriptedRequest, streamReply } from "./openai-wire.js";

export interface OpenAiOptions {
  reply: (request: ScriptedRequest) => object | string | Promise<object | string>;
  /** 0.45 s, plus 0.02 ms a prompt token, plus 70 output tokens a second. */
  latency?: boolean;
  /** With both, the default, Soundcheck is set to treat it as OpenAI's own service. */
  apis?: ("responses" | "chat")[];
  contextTokens?: number;
}

const PATHS = { responses: "/v1/responses", chat: "/v1/chat/completions" };
const FORMATS = ["date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"];
const DIMENSIONS = 64;

export async function startOpenAi(
  options: OpenAiOptions,
): Promise<StandIn & { env: Record<string, string> }> {
  const { apis = ["responses", "chat"] } = options;
  const standIn = await startStandIn((call, response) => {
    if (apis.some((api) => PATHS[api] === call.path)) return generate(options, call, response);
    if (call.path === "/v1/embeddings") return embed(call, response);
    if (call.path !== "/v1/models") return response.writeHead(404).end("404 page not found");
    return sendJson(response, 200, { object: "list", data: [{ id: "gpt-6-luna", object: "model" }] });
  });
  const env = {
    LLM_PROVIDER: "openai",
    OPENAI_BASE_URL: `${standIn.url}/v1`,
    OPENAI_API_KEY: "sk-stand-in-key",
    ...(apis.length > 1 && { MODEL_API: "responses" }),
  };
  return { ...standIn, env };
}

async function generate(
  { reply, latency, contextTokens = 128_000 }: OpenAiOptions,
  call: Call,
  response: ServerResponse,
) {
  const problem = formatProblem(formatOf(call));
  if (problem)
    return openAiFaults.badRequest(`Invalid schema: ${problem}.`, "text.format.schema")(call, response);
  if (promptTokens(call) > contextTokens) return openAiFaults.contextOverflow(contextTokens)(call, response);
  let output: object | string;
  try {
    output = await reply(requestOf(call));
  } catch (error) {
    return openAiFaults.badRequest(`The stand-in's script failed: ${error}`)(call, response);
  }
  const text = typeof output === "string" ? output : JSON.stringify(output);
  const limit =
    call.body.max_output_tokens ?? call.body.max_completion_tokens ?? call.body.max_tokens ?? Infinity;
  const ending = countTokens(text) > limit ? "length" : "complete";
  return streamReply(call, response, text.slice(0, limit * 4), { latency, ending });
}

function formatProblem(format): string | undefined {
  if (!format?.strict) return undefined;
  if (!/^[\w-]{1,64}$/.test(format.name)) return "the name must match ^[a-zA-Z0-9_-]+$";
  return format.schema.type === "object" ? schemaProblem(format.schema, 1) : "the root must be an object";
}

function schemaProblem(schema, depth: number): string | undefined {
  const properties = Object.keys(schema.properties ?? {});
  if (depth > 10) return "more than 10 levels";
  if (schema.oneOf || schema.allOf || schema.not) return "only anyOf may combine schemas";
  if (schema.format && !FORMATS.includes(schema.format)) return `'${schema.format}' is not a valid format`;
  if (schema.enum?.length > 1000) return "more than 1000 enum values";
  if (schema.type === "object" && schema.additionalProperties !== false)
    return "additionalProperties must be false";
  if (properties.some((key) => !schema.required?.includes(key))) return "every property must be required";
  return [schema.properties, schema.items && [schema.items], schema.anyOf, schema.$defs, schema.definitions]
    .flatMap((children) => Object.values(children ?? {}))
    .map((child) => schemaProblem(child, depth + (schema.type === "object" ? 1 : 0)))
    .find(Boolean);
}

/** Texts that share words get near vectors. Like some real servers' vectors, they are not of unit length. */
function embed(call: Call, response: ServerResponse) {
  const texts: string[] = [call.body.input].flat();
  if (texts.length === 0 || texts.length > 2048 || texts.includes(""))
    return openAiFaults.badRequest("'$.input' is invalid.")(call, response);
  if (texts.some((text) => countTokens(text) > 8192))
    return openAiFaults.contextOverflow(8192)(call, response);
  const data = texts.map((text, index) => {
    const vector = new Float32Array(DIMENSIONS).fill(0.01);
    for (const word of text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [])
      vector[crc32(word) % DIMENSIONS] += 1;
    const packed = call.body.encoding_format === "base64";
    return {
      object: "embedding",
      index,
      embedding: packed ? Buffer.from(vector.buffer).toString("base64") : [...vector],
    };
  });
  const tokens = countTokens(texts.join(""));
  const usage = { prompt_tokens: tokens, total_tokens: tokens };
  return sendJson(response, 200, { object: "list", model: call.body.model, data, usage });
}

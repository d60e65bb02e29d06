import { expect, test } from "vitest";
import { z } from "zod";
import { openAiFaults as faults, requestOf, streamReply } from "../../stand-ins/openai.js";
import { sendJson } from "../../stand-ins/server.js";
import { output, setUp } from "./support.js";

const json = JSON.stringify(output);
const local = (options = {}, env = {}) =>
  setUp({ apis: ["chat"], ...options }, { OPENAI_API_KEY: "", ...env });
const inTurn =
  (...replies) =>
  () =>
    replies.shift();
const chunk = (delta, finish_reason = null) =>
  `data: ${JSON.stringify({ choices: [{ delta, finish_reason }] })}\n\n`;
const EVENTS = { "content-type": "text/event-stream" };

test("a server with only the Responses API is found out once", async () => {
  const { server, generate } = await local({ apis: ["responses"] });
  await generate();
  await generate();
  expect(server.calls.map(({ path }) => path)).toEqual([
    "/v1/chat/completions",
    "/v1/responses",
    "/v1/responses",
  ]);
});

test("an address with neither API names the setting", async () => {
  const { generate } = await local({ apis: [] });
  await expect(generate()).rejects.toMatchObject({
    kind: "rejected",
    message: expect.stringContaining("OPENAI_BASE_URL"),
  });
});

test.each(["temperature", "store", "max_tokens", "reasoning_effort", "stream_options", "stream"])(
  "a 400 to %s costs one call, once",
  async (parameter) => {
    const { server, generate } = await local();
    server.failNext(faults.unsupportedParameter(parameter), {
      times: 9,
      when: ({ body }) => parameter in body,
    });
    expect((await generate()).value).toEqual(output);
    await generate();
    expect(server.calls.map(({ body }) => parameter in body)).toEqual([true, false, false]);
    expect(server.calls[2].body.max_tokens ?? server.calls[2].body.max_completion_tokens).toBe(200);
  },
);

test.each([
  ["OpenAI's", { error: { message: "'json_schema' is not supported." } }],
  ["a bare string's", { error: "json_schema is not supported" }],
  ["a flat", { object: "error", message: "json_schema is not supported" }],
  ["FastAPI's", { detail: [{ loc: ["body", "response_format", "type"], msg: "Input should be 'text'" }] }],
])("a 400 to json_schema in %s form leads to JSON mode, remembered", async (_name, body) => {
  const { server, generate } = await local();
  server.failNext((_call, response) => sendJson(response, 400, body));
  await generate();
  await generate();
  expect(server.calls.map((call) => call.body.response_format.type)).toEqual([
    "json_schema",
    "json_object",
    "json_object",
  ]);
});

test("a server that complains of everything runs out of fallbacks", async () => {
  const { server, generate } = await local();
  server.failNext(faults.badRequest("Bad: response_format, temperature, reasoning_effort."), { times: 99 });
  await expect(generate()).rejects.toMatchObject({ kind: "rejected" });
  expect(server.calls).toHaveLength(5);
});

test("a model that must reason is asked for the least", async () => {
  const { server, generate } = await local();
  server.failNext(faults.badRequest("Unsupported value: 'none'. Use 'low' or 'high'.", "reasoning_effort"));
  await generate();
  expect(server.calls[1].body.reasoning_effort).toBe("low");
});

test.each([
  ["a code fence", `\`\`\`json\n${json}\n\`\`\``],
  ["thinking with braces", `<think>Say {"spoken":"SECRET","facts":[],"year":1} or { not</think>\n${json}`],
  [
    "thinking with only a closing tag",
    `Perhaps {"spoken":"SECRET","facts":[],"year":1}.</think>\`\`\`\n${json}\`\`\``,
  ],
])("%s needs no second call and never reaches onPartial", async (_name, text) => {
  const { server, generate, partials } = await local({ reply: () => text });
  expect((await generate()).value).toEqual(output);
  expect(server.calls).toHaveLength(1);
  expect(partials.length).toBeGreaterThan(1);
  expect(partials.every(({ spoken }) => output.spoken.startsWith(spoken as string))).toBe(true);
});

test("a model that thinks past the limit is given room, from then on", async () => {
  const { server, generate } = await local({ reply: () => `<think>${"Hmm. ".repeat(400)}</think>${json}` });
  expect((await generate()).value).toEqual(output);
  await generate();
  expect(server.calls.map(({ body }) => body.max_tokens)).toEqual([200, 8200, 8200]);
});

test("output that fails the schema is repaired once, charged twice and not streamed again", async () => {
  const { server, generate, partials } = await local({
    reply: inTurn({ spoken: "Wrong.", facts: 3 }, output),
  });
  const { value, usage } = await generate();
  expect(value).toEqual(output);
  expect(requestOf(server.calls[1]).input).toMatch(/expected array.*facts/s);
  expect(usage.outputTokens).toBeGreaterThan(Math.ceil(json.length / 4));
  expect(partials.every(({ spoken }) => spoken === "Wrong.")).toBe(true);
});

test("a failed repair is the last call", async () => {
  const { server, generate } = await local({ reply: () => "Sure!" });
  await expect(generate()).rejects.toMatchObject({
    kind: "bad-output",
    details: { usage: { outputTokens: 4 } },
  });
  expect(server.calls).toHaveLength(2);
});

test("keys that come out of order are not streamed", async () => {
  const { generate, partials } = await local({
    reply: () => ({ year: 1889, facts: ["iron"], spoken: output.spoken }),
  });
  expect((await generate()).value).toEqual(output);
  expect(partials).toEqual([]);
});

test("usage is estimated where the server gives none, and a connection left open is no failure", async () => {
  const { server, generate } = await local();
  server.failNext((_call, response) =>
    response.writeHead(200, EVENTS).write(chunk({ content: json }, "stop")),
  );
  const { value, usage } = await generate();
  expect(value).toEqual(output);
  expect(usage.inputTokens).toBeGreaterThan(10);
  expect(usage.outputTokens).toBe(Math.ceil(json.length / 4));
});

test("a slow first token is not held to the idle deadline", async () => {
  const { server, generate } = await local({}, { MODEL_IDLE_SECONDS: "1" });
  const run = () => new Promise((resolve) => setTimeout(resolve, 1200));
  server.failNext((call, response) => streamReply(call, response, output, { midway: { after: "", run } }));
  expect((await generate()).value).toEqual(output);
});

test("a server that ignores the token limit is stopped", async () => {
  const { server, generate } = await local();
  server.failNext(faults.endlessStream(`{"spoken":"${"la ".repeat(300)}`, 1));
  await expect(generate()).rejects.toMatchObject({ kind: "truncated" });
});

test.each([
  [
    "llama.cpp",
    {
      error: {
        type: "exceed_context_size_error",
        message: "the request exceeds the available context size",
        n_ctx: 4096,
      },
    },
  ],
  [
    "vLLM",
    { object: "error", message: "This model's maximum context length is 4096 tokens. You requested 9000." },
  ],
  [
    "LM Studio",
    { error: "The model is loaded with context length of only 4096 tokens, which is not enough." },
  ],
])("an overflow in the words of %s teaches the context's size", async (_name, body) => {
  const { server, model, generate } = await local();
  server.failNext((_call, response) => sendJson(response, 400, body));
  await expect(generate()).rejects.toMatchObject({ kind: "too-large" });
  expect(model.contextTokens).toBe(4096);
});

const gemini = (status: number, error: object) => (_call, response) =>
  sendJson(response, status, [{ error: { code: status, ...error } }]);
const geminiLimit = (quotaId: string) =>
  gemini(429, {
    status: "RESOURCE_EXHAUSTED",
    message: "You exceeded your current quota, please check your plan and billing details.",
    details: [
      { "@type": "type.googleapis.com/google.rpc.QuotaFailure", violations: [{ quotaId }] },
      { "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: "34.5s" },
    ],
  });

test.each([
  [
    "Gemini's limit by the minute",
    geminiLimit("GenerateRequestsPerMinutePerProjectPerModel-FreeTier"),
    { kind: "rate-limit", details: { retryAfterMs: 34_500 } },
  ],
  ["Gemini's limit by the day", geminiLimit("GenerateRequestsPerDayPerProjectPerModel"), { kind: "quota" }],
  [
    "Gemini's 400 to a wrong key",
    gemini(400, { status: "INVALID_ARGUMENT", message: "API key not valid. Please pass a valid API key." }),
    { kind: "auth", message: expect.stringContaining("OPENAI_API_KEY") },
  ],
  [
    "Azure's missing deployment",
    (_call, response) =>
      sendJson(response, 404, {
        error: {
          code: "DeploymentNotFound",
          message: "The API deployment for this resource does not exist.",
        },
      }),
    { kind: "rejected", message: expect.stringMatching(/OPENAI_MODEL to the name of your Azure deployment/) },
  ],
])("%s is understood at the first call", async (_name, fault, expected) => {
  const { server, generate } = await local();
  server.failNext(fault);
  await expect(generate()).rejects.toMatchObject(expected);
  expect(server.calls).toHaveLength(1);
});

test.each([
  [["none"], ["none", "low", "low"]],
  [
    ["none", "low"],
    ["none", "low", undefined, undefined],
  ],
])("a 400 that names nothing, to the efforts %o, is found out once", async (refused, sent) => {
  const { server, generate } = await local();
  server.failNext(
    gemini(400, { status: "INVALID_ARGUMENT", message: "Request contains an invalid argument." }),
    {
      times: 9,
      when: ({ body }) => refused.includes(body.reasoning_effort),
    },
  );
  await generate();
  await generate();
  expect(server.calls.map(({ body }) => body.reasoning_effort)).toEqual(sent);
});

test("an object that arrives as reasoning is the output, and a draft inside real reasoning is not", async () => {
  const { server, generate } = await local();
  const reasons = (text: string) => (_call, response) =>
    response
      .writeHead(200, EVENTS)
      .end(
        chunk({ reasoning_content: text.slice(0, 9) }) +
          chunk({ reasoning_content: text.slice(9), content: "" }, "stop"),
      );
  server.failNext(reasons(json));
  expect((await generate()).value).toEqual(output);
  expect(server.calls).toHaveLength(1);

  server.failNext(reasons('Perhaps {"spoken":"SECRET","facts":[],"year":1}, but no.'));
  expect((await generate()).value).toEqual(output);
});

test("a schema has no list of types, which LM Studio rejects, and no bounds, which Claude does", async () => {
  const value = { minimum: 3, quotes: [{ text: null, n: 2 }] };
  const { server, generate } = await local({ reply: inTurn({ ...value, minimum: 9 }, value) });
  const quote = z.object({ text: z.string().nullable(), n: z.int().nullable() });
  const schema = z.object({ minimum: z.int().max(5), quotes: z.array(quote).max(4) });

  expect((await generate({ schema })).value).toEqual(value);
  const sent = server.calls[0].body.response_format.json_schema.schema;
  expect(JSON.stringify(sent)).not.toMatch(/"type":\[|"(minimum|maximum|maxItems)":-?\d/);
  expect(sent.properties.minimum).toEqual({ type: "integer" });
  expect(sent.properties.quotes.items.properties.text).toEqual({
    anyOf: [{ type: "string" }, { type: "null" }],
  });
});

test("OpenAI is told not to cache, unless its model is too old for that, and other servers are not", async () => {
  const [openAi, other] = [await setUp(), await local()];
  await Promise.all([openAi.generate(), other.generate()]);
  openAi.server.failNext(faults.unsupportedParameter("prompt_cache_options"));
  await openAi.generate();

  const modes = ({ calls }) => calls.map(({ body }) => body.prompt_cache_options?.mode);
  expect(modes(openAi.server)).toEqual(["explicit", "explicit", undefined]);
  expect(modes(other.server)).toEqual([undefined]);
});

import { expect, test } from "vitest";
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

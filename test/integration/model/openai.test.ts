import { inspect } from "node:util";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import {
  openAiFaults as faults,
  openReply,
  promptTokens,
  requestOf,
  streamReply,
} from "../../stand-ins/openai.js";
import { hang, resetConnection } from "../../stand-ins/server.js";
import { output, setUp } from "./support.js";

describe.each(["responses", "chat"] as const)("the %s API", (api) => {
  const start = (options = {}, env = {}) => setUp(options, { MODEL_API: api, ...env });

  test("asks for a strict schema in key order, stores nothing, and reports the server's usage", async () => {
    const { server, generate } = await start();
    const reply = await generate();
    const [call] = server.calls;
    const outputTokens = Math.ceil(JSON.stringify(output).length / 4);
    expect(reply).toEqual({ value: output, usage: { inputTokens: promptTokens(call), outputTokens } });
    expect(Object.keys(requestOf(call).schema.properties)).toEqual(["spoken", "facts", "year"]);
    expect((call.body.text?.format ?? call.body.response_format.json_schema).strict).toBe(true);
    expect(call.body.store).toBe(false);
    expect(call.body.reasoning?.effort ?? call.body.reasoning_effort).toBe("none");
  });

  test("tells of the output while the stream is still open", async () => {
    const { server, generate, partials } = await start();
    const run = () => vi.waitUntil(() => partials.at(-1)?.spoken === "The tower opened in 1889.");
    server.failNext((call, response) =>
      streamReply(call, response, output, { midway: { after: "1889.", run } }),
    );
    await generate();
    expect(partials).toContainEqual({ spoken: "The tower opened in 1889." });
    expect(partials.at(-1)).toEqual(output);
  });

  test("reads plain JSON sent in answer to a streamed request", async () => {
    const { server, generate, partials } = await start();
    server.failNext((call, response) =>
      streamReply({ ...call, body: { ...call.body, stream: false } }, response, output),
    );
    expect((await generate()).value).toEqual(output);
    expect(partials).toEqual([output]);
  });

  test("keeps its connection from call to call", async () => {
    const { server, generate } = await start();
    const sockets = new Set();
    server.failNext((call, response) => sockets.add(response.socket) && streamReply(call, response, output), {
      times: 6,
    });
    for (let count = 0; count < 6; count++) await generate();
    expect(sockets.size).toBeLessThanOrEqual(2);
  });

  test.each([
    ["429", faults.rateLimit(1500), { kind: "rate-limit", retryable: true, details: { retryAfterMs: 1500 } }],
    ["a spent quota", faults.quota(), { kind: "quota", retryable: false }],
    ["a wrong key", faults.wrongKey(), { kind: "auth", message: expect.stringContaining("OPENAI_API_KEY") }],
    ["a 5xx", faults.serverError(503), { kind: "unavailable", retryable: true }],
    [
      "a reset",
      resetConnection,
      { kind: "unavailable", message: expect.stringContaining("OPENAI_BASE_URL") },
    ],
    [
      "an unknown model",
      faults.unknownModel(),
      { kind: "rejected", message: expect.stringContaining("OPENAI_MODEL") },
    ],
    ["a context overflow", faults.contextOverflow(), { kind: "too-large", retryable: false }],
    ["a 429 for size", faults.requestTooLarge(), { kind: "too-large", retryable: false }],
    ["a refusal", faults.refusal(), { kind: "refused", details: { usage: { outputTokens: 0 } } }],
    ["the token limit", faults.truncated(), { kind: "truncated", details: { usage: { outputTokens: 5 } } }],
    ["a cut stream", faults.cutStream(), { kind: "unavailable", details: { usage: { outputTokens: 5 } } }],
  ])("classifies %s after one call, and shows no key", async (_name, fault, expected) => {
    const { server, generate } = await start();
    server.failNext(fault);
    const error = await generate().catch((thrown) => thrown);
    expect(error).toMatchObject({ name: "ProviderError", ...expected });
    expect(inspect(error, { depth: null })).not.toContain(server.env.OPENAI_API_KEY);
    expect(server.calls).toHaveLength(1);
  });

  test.each([
    ["ends early", ""],
    ["holds a nested error", 'data: {"error":{"message":"Overloaded"}}\n\n'],
    ["holds a flat error", 'data: {"type":"error","message":"Overloaded"}\n\n'],
    ["reports failure", 'data: {"type":"response.failed","response":{"status":"failed"}}\n\n'],
    ["is not JSON", "data: {oops\n\n"],
  ])("a stream that %s is worth retrying", async (_name, lastFrame) => {
    const { server, generate } = await start();
    server.failNext((call, response) => {
      openReply(call, response).send('{"spoken":"It');
      response.end(lastFrame);
    });
    await expect(generate()).rejects.toMatchObject({ kind: "unavailable" });
  });

  test("an abort closes the stream and rethrows the signal's reason", async () => {
    const { server, generate } = await start();
    const [controller, reason] = [new AbortController(), new Error("cancelled")];
    server.failNext(faults.stalledStream());
    await expect(
      generate({ signal: controller.signal, onPartial: () => controller.abort(reason) }),
    ).rejects.toBe(reason);
    await expect(generate({ signal: controller.signal })).rejects.toBe(reason);
    await vi.waitUntil(() => server.calls[0].aborted);
    expect(server.calls).toHaveLength(1);
  });

  test("an error of the caller's own passes through, and closes the stream", async () => {
    const { server, generate } = await start();
    const late = new Error("late writer");
    server.failNext(faults.stalledStream());
    const onPartial = () => {
      throw late;
    };
    await expect(generate({ onPartial })).rejects.toBe(late);
    await vi.waitUntil(() => server.calls[0].aborted);
  });
});

test.each([
  ["MODEL_FIRST_TOKEN_SECONDS", hang],
  ["MODEL_IDLE_SECONDS", faults.stalledStream()],
  ["MODEL_TIMEOUT_SECONDS", faults.endlessStream()],
])("%s ends its kind of stuck call, and the next call is answered", async (setting, fault) => {
  const { server, generate } = await setUp({}, { [setting]: "1" });
  server.failNext(fault);
  await expect(generate()).rejects.toMatchObject({
    kind: "timeout",
    message: expect.stringContaining(setting),
  });
  expect((await generate()).value).toEqual(output);
});

test("the validator has its own model, and the failure names its setting", async () => {
  const { server, generate } = await setUp({}, { OPENAI_MODEL: "small", VALIDATOR_MODEL: "large" });
  await generate();
  server.failNext(faults.unknownModel());
  await expect(generate({ role: "validator" })).rejects.toThrow("VALIDATOR_MODEL");
  expect(server.calls.map(({ body }) => body.model)).toEqual(["small", "large"]);
});

test("reasoning gets tokens of its own, as far as the context allows", async () => {
  const roomy = await setUp({}, { MODEL_REASONING_EFFORT: "high" });
  const tight = await setUp({}, { MODEL_REASONING_EFFORT: "high", MODEL_CONTEXT_TOKENS: "2000" });
  await Promise.all([roomy.generate(), tight.generate()]);
  expect(roomy.server.calls[0].body).toMatchObject({
    reasoning: { effort: "high" },
    max_output_tokens: 8200,
  });
  const [call] = tight.server.calls;
  expect(call.body.max_output_tokens + promptTokens(call)).toBe(2000);
});

test("a schema that the service rejects is put in the prompt instead", async () => {
  const { server, generate } = await setUp({ reply: () => ({ link: "https://example.com" }) });
  expect((await generate({ schema: z.object({ link: z.url() }) })).value).toEqual({
    link: "https://example.com",
  });
  expect(server.calls.map(({ body }) => body.text.format.type)).toEqual(["json_schema", "json_object"]);
  expect(requestOf(server.calls[1]).instructions).toContain('"link"');
});

import { afterAll, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { parseSettings } from "../../../lib/config/settings.js";
import { createRemoteEmbedder } from "../../../worker/providers/embedding.js";
import { openAiFaults, startOpenAi } from "../../stand-ins/openai.js";
import { sendJson } from "../../stand-ins/server.js";

const server = await startOpenAi({ reply: () => "" });
beforeEach(server.reset);
afterAll(server.close);

async function embed(texts: string[], env = {}, signal = new AbortController().signal) {
  const embedder = await createRemoteEmbedder(
    parseSettings(env, { EMBEDDING_PROVIDER: "openai" }, server.env),
  );
  if (!embedder) throw new Error("The settings chose no embedder.");
  return embedder.embed(texts, "passage", signal);
}

test("gives a unit vector for each of more texts than one request may hold", async () => {
  const vectors = await embed(["", ...Array.from({ length: 2050 }, (_, index) => `text ${index}`)]);
  expect(vectors).toHaveLength(2051);
  expect(Math.hypot(...vectors[2050])).toBeCloseTo(1);
  expect(vectors[2050]).toEqual((await embed(["text 2049"]))[0]);
});

test("orders vectors by index, and refuses a reply that lacks one", async () => {
  const data = [
    { index: 1, embedding: [0, 2] },
    { index: 0, embedding: [3, 0] },
  ];
  server.failNext((_call, response) => sendJson(response, 200, { data }), { times: 2 });
  expect(await embed(["a", "b"])).toEqual([Float32Array.of(1, 0), Float32Array.of(0, 1)]);
  await expect(embed(["a", "b", "c"])).rejects.toMatchObject({ kind: "bad-output" });
});

test("the model's key never goes to another server, nor does an account named in the environment", async () => {
  vi.stubEnv("OPENAI_ORG_ID", "org-of-ada");
  onTestFinished(() => void vi.unstubAllEnvs());
  await embed(["a"], { OPENAI_BASE_URL: "", EMBEDDING_BASE_URL: server.env.OPENAI_BASE_URL });
  await embed(["a"]);
  expect(server.calls.map(({ headers }) => headers.authorization)).toEqual([
    undefined,
    "Bearer sk-stand-in-key",
  ]);
  expect(server.calls[0].headers).not.toHaveProperty("openai-organization");
});

test("failures keep their kind, delay and setting", async () => {
  server.failNext(openAiFaults.rateLimit(700));
  await expect(embed(["a"])).rejects.toMatchObject({ kind: "rate-limit", details: { retryAfterMs: 700 } });
  server.failNext(openAiFaults.wrongKey());
  await expect(embed(["a"], { EMBEDDING_API_KEY: "wrong" })).rejects.toThrow("EMBEDDING_API_KEY");
});

test("an abort rethrows the signal's reason", async () => {
  const [controller, reason] = [new AbortController(), new Error("cancelled")];
  server.failNext(() => controller.abort(reason));
  await expect(embed(["a"], {}, controller.signal)).rejects.toBe(reason);
});

import { expect, test } from "vitest";
import { parseSettings } from "../../../lib/config/settings.js";
import { createRemoteEmbedder, embeddingProviderName } from "../../../worker/providers/embedding.js";
import { createModel } from "../../../worker/providers/model.js";

const OWN_SERVER = "http://127.0.0.1:1/v1";

test.each([
  [{}, undefined],
  [{ OPENAI_API_KEY: "k" }, "OpenAI is asked for gpt-6-luna."],
  [{ OPENAI_BASE_URL: OWN_SERVER, OPENAI_MODEL: "small" }, "The server at 127.0.0.1:1 is asked for small."],
  [{ OPENAI_API_KEY: "k", LLM_PROVIDER: "none" }, undefined],
])("the model for %o", async (env, detail) => {
  expect((await createModel(parseSettings(env)))?.info.detail).toBe(detail);
});

test.each([
  [{ OPENAI_API_KEY: "k", OPENAI_BASE_URL: OWN_SERVER }, "local"],
  [{ OPENAI_API_KEY: "k", EMBEDDING_PROVIDER: "openai" }, "openai"],
  [{ EMBEDDING_BASE_URL: OWN_SERVER }, "openai"],
  [{ EMBEDDING_BASE_URL: OWN_SERVER, EMBEDDING_PROVIDER: "none" }, "none"],
])("documents leave the machine only when asked: %o", async (env, name) => {
  const settings = parseSettings(env);
  expect(embeddingProviderName(settings)).toBe(name);
  expect((await createRemoteEmbedder(settings)) !== null).toBe(name === "openai");
});

test("a named provider with nothing to reach stops the start", () => {
  expect(() => parseSettings({ LLM_PROVIDER: "openai", EMBEDDING_PROVIDER: "openai" })).toThrow(
    /LLM_PROVIDER=openai needs.*EMBEDDING_PROVIDER=openai needs/s,
  );
});

test("a key with a stray character stops the start, and is not shown", () => {
  expect(() => parseSettings({ OPENAI_API_KEY: "sk-secret…" })).toThrow(
    /OPENAI_API_KEY holds a character[^…]*$/,
  );
});

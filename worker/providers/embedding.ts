import type { Settings } from "../../lib/config/settings.js";
import type { Embedder } from "../../lib/providers/embedding/embedder.js";
import { OPENAI_DEFAULTS } from "../../lib/providers/vendors/openai-defaults.js";

/** A key alone never chooses `openai`, since that sends every document away. */
export function embeddingProviderName(settings: Settings): "openai" | "local" | "none" {
  return settings.EMBEDDING_PROVIDER ?? (settings.EMBEDDING_BASE_URL ? "openai" : "local");
}

export async function createRemoteEmbedder(settings: Settings): Promise<Embedder | null> {
  if (embeddingProviderName(settings) !== "openai") return null;
  const modelUrl = settings.OPENAI_BASE_URL ?? OPENAI_DEFAULTS.baseUrl;
  const baseUrl = settings.EMBEDDING_BASE_URL ?? modelUrl;
  // The model's key goes only to the server that it is for.
  const sharesKey = !settings.EMBEDDING_API_KEY && new URL(baseUrl).origin === new URL(modelUrl).origin;
  const key = sharesKey ? "OPENAI_API_KEY" : "EMBEDDING_API_KEY";
  const { openAiEmbedder } = await import("../../lib/providers/embedding/openai.js");
  return openAiEmbedder(
    {
      baseUrl,
      apiKey: settings[key],
      settings: { url: "EMBEDDING_BASE_URL", key, model: "EMBEDDING_MODEL" },
    },
    settings.EMBEDDING_MODEL ?? OPENAI_DEFAULTS.embeddingModel,
  );
}

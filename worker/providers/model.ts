import type { Settings } from "../../lib/config/settings.js";
import type { Model } from "../../lib/providers/model/model.js";

/** The language model, or null when answers are to quote their sources. */
export async function createModel(settings: Settings): Promise<Model | null> {
  const configured = settings.OPENAI_API_KEY || settings.OPENAI_BASE_URL;
  if (settings.LLM_PROVIDER === "none" || !configured) return null;
  const { openAiModel } = await import("../../lib/providers/model/openai.js");
  return openAiModel({
    baseUrl: settings.OPENAI_BASE_URL,
    apiKey: settings.OPENAI_API_KEY,
    model: settings.OPENAI_MODEL,
    validatorModel: settings.VALIDATOR_MODEL,
    api: settings.MODEL_API,
    effort: settings.MODEL_REASONING_EFFORT,
    contextTokens: settings.MODEL_CONTEXT_TOKENS,
    patience: {
      firstTokenMs: settings.MODEL_FIRST_TOKEN_SECONDS * 1000,
      idleMs: settings.MODEL_IDLE_SECONDS * 1000,
      overallMs: settings.MODEL_TIMEOUT_SECONDS * 1000,
    },
  });
}

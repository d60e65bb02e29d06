import { apiKey, httpUrl, oneOf, type RawSettings, text, wholeNumber } from "../fields.js";

export const modelFields = {
  LLM_PROVIDER: oneOf("openai", "none"),
  OPENAI_API_KEY: apiKey,
  OPENAI_BASE_URL: httpUrl,
  OPENAI_MODEL: text,
  VALIDATOR_MODEL: text,
  MODEL_CONTEXT_TOKENS: wholeNumber(32_000, 1_500),
  MODEL_API: oneOf("responses", "chat"),
  MODEL_REASONING_EFFORT: oneOf("none", "low", "medium", "high", "xhigh", "max"),
  MODEL_FIRST_TOKEN_SECONDS: wholeNumber(180, 1, 3_600),
  MODEL_IDLE_SECONDS: wholeNumber(30, 1, 3_600),
  MODEL_TIMEOUT_SECONDS: wholeNumber(600, 1, 3_600),
  EMBEDDING_PROVIDER: oneOf("openai", "local", "none"),
  EMBEDDING_BASE_URL: httpUrl,
  EMBEDDING_API_KEY: apiKey,
  EMBEDDING_MODEL: text,
};

export function modelProblems(raw: RawSettings): string[] {
  const problems: string[] = [];
  const reachesOpenAi = raw.OPENAI_API_KEY || raw.OPENAI_BASE_URL;
  if (raw.LLM_PROVIDER?.toLowerCase() === "openai" && !reachesOpenAi)
    problems.push("LLM_PROVIDER=openai needs OPENAI_API_KEY, or OPENAI_BASE_URL for your own server");
  const reachesEmbedder = reachesOpenAi || raw.EMBEDDING_API_KEY || raw.EMBEDDING_BASE_URL;
  if (raw.EMBEDDING_PROVIDER?.toLowerCase() === "openai" && !reachesEmbedder)
    problems.push(
      "EMBEDDING_PROVIDER=openai needs OPENAI_API_KEY, or EMBEDDING_BASE_URL for your own server",
    );
  return problems;
}

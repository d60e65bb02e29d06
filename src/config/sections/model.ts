import { httpUrl, oneOf, type RawSettings, text, wholeNumber } from "../fields.js";

export const modelFields = {
  LLM_PROVIDER: oneOf("openai", "none"),
  OPENAI_API_KEY: text,
  OPENAI_BASE_URL: httpUrl,
  OPENAI_MODEL: text,
  VALIDATOR_MODEL: text,
  MODEL_CONTEXT_TOKENS: wholeNumber(32_000, 1_500),
};

export function modelProblems(raw: RawSettings): string[] {
  const lacksKey =
    raw.LLM_PROVIDER?.toLowerCase() === "openai" && !raw.OPENAI_API_KEY && !raw.OPENAI_BASE_URL;
  return lacksKey ? ["LLM_PROVIDER=openai needs OPENAI_API_KEY, or OPENAI_BASE_URL for your own server"] : [];
}

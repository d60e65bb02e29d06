/** Model names die young, so they stand here alone and each has a setting. */
export const OPENAI_DEFAULTS = {
  baseUrl: "https://api.openai.com/v1",
  model: "gpt-6-luna",
  embeddingModel: "text-embedding-3-small",
  reasoningEffort: "none",
} as const;

export function isOpenAiItself(baseUrl: string): boolean {
  return new URL(baseUrl).host === new URL(OPENAI_DEFAULTS.baseUrl).host;
}

import OpenAI, { APIError } from "openai";
import { type Refusal, SDK_TIMEOUT_SECONDS } from "./vendor-call.js";

/** With no key, for a server of the user's own, no Authorization header is sent. */
export function openAiClient(apiKey: string | undefined, baseUrl: string | undefined): OpenAI {
  return new OpenAI({
    apiKey: apiKey ?? "none",
    defaultHeaders: apiKey ? {} : { authorization: null },
    baseURL: baseUrl ?? null,
    organization: null,
    project: null,
    maxRetries: 0,
    timeout: SDK_TIMEOUT_SECONDS * 1000,
    logLevel: "off",
  });
}

export function readOpenAiRefusal(error: unknown): Refusal | undefined {
  if (!(error instanceof APIError) || !error.status) return undefined;
  const { status, headers, type, code } = error;
  const message = error.message.replace(/^\d+ (?:status code \(no body\))?/, "");
  return {
    status,
    message,
    headers,
    kind: [type, code].includes("insufficient_quota") ? "quota" : undefined,
  };
}

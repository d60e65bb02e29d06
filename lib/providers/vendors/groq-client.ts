import Groq, { APIError } from "groq-sdk";
import { z } from "zod";
import { retryAfterMs } from "../http-failure.js";
import { type Refusal, SDK_TIMEOUT_SECONDS } from "./vendor-call.js";

/** A wait this long means that the day's allowance is used up, which no retry outlasts. */
const LONGEST_USEFUL_WAIT_MS = 120_000;

const errorBody = z.object({ error: z.object({ message: z.string(), code: z.string().nullish() }) });

export const GROQ_ACCOUNT_SETTINGS = { key: "GROQ_API_KEY", address: "GROQ_BASE_URL" };

export function groqClient(apiKey: string, baseUrl: string | undefined): Groq {
  return new Groq({
    apiKey,
    baseURL: baseUrl ?? null,
    maxRetries: 0,
    timeout: SDK_TIMEOUT_SECONDS * 1000,
    logLevel: "off",
  });
}

export function readGroqRefusal(error: unknown): Refusal | undefined {
  if (!(error instanceof APIError) || !error.status) return undefined;
  const { status, headers } = error;
  const { message = "", code } = errorBody.safeParse(error.error).data?.error ?? {};
  if (code === "model_terms_required") {
    const advice =
      "An admin of the organisation of GROQ_API_KEY must accept the model's terms in Groq's console.";
    return { status, message, advice };
  }
  const spent = status === 429 && (retryAfterMs(headers) ?? 0) > LONGEST_USEFUL_WAIT_MS;
  return { status, message, headers, kind: spent ? "quota" : undefined };
}

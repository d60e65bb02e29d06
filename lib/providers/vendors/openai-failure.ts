import { APIConnectionError, APIError } from "openai";
import { type FailureKind, ProviderError } from "../error.js";
import { kindOfStatus, retryAfterMs, vendorWords } from "../http-failure.js";
import { type Endpoint, nameOf } from "./openai-client.js";
import type { Refusal } from "./vendor-call.js";

const QUOTA = /insufficient_quota|credit_balance|spend_limit|usage_limit/;
const WRONG_KEY = /API key (not valid|expired)|pass a valid API key/i;
const MISSING_DEPLOYMENT = /DeploymentNotFound/;
const TOO_LARGE =
  /request too large|context[ _](length|size|window)|(prompt|input) is too (long|large)|max_(completion_)?tokens.{0,40} too large/i;
const REFUSED = /content_(policy|filter)|invalid_prompt/;
const UNKNOWN_MODEL =
  /model_not_found|DeploymentNotFound|\bmodel\b.{0,120}(not found|does not exist)|invalid model|no models loaded/i;
const CONTEXT_LIMIT = /(?:context (?:length|size|window)\D{1,12}|\bLimit )(\d{4,8})\b/;

/** All that the server said of an error, for matching. */
export function complaintOf(error: APIError): string {
  return [error.param, error.code, error.type, error.message].filter(Boolean).join(" ").slice(0, 2_000);
}

export function isUnknownModel(error: APIError): boolean {
  return UNKNOWN_MODEL.test(complaintOf(error));
}

export function kindOf(error: APIError): FailureKind {
  const complaint = complaintOf(error);
  if (QUOTA.test(complaint) || isDailyLimit(error)) return "quota";
  if (WRONG_KEY.test(complaint)) return "auth";
  if (TOO_LARGE.test(complaint)) return "too-large";
  if (REFUSED.test(complaint)) return "refused";
  if (error.status) return kindOfStatus(error.status);
  // An error inside a stream has no status.
  return complaint.includes("rate_limit") ? "rate-limit" : "unavailable";
}

/** Google says more of an error in a list of details. */
function detailsOf({ error }: APIError): { retryDelay?: string; violations?: { quotaId?: string }[] }[] {
  const { details } = Object(error);
  return Array.isArray(details) ? details.map(Object) : [];
}

/** Gemini names a delay of seconds for this too, though only the next day lifts it. */
function isDailyLimit(error: APIError): boolean {
  const violations = detailsOf(error).flatMap(({ violations }) => violations ?? []);
  return violations.some((violation) => /PerDay/.test(violation?.quotaId ?? ""));
}

function delayOf(error: APIError): number | undefined {
  const seconds = Number.parseFloat(detailsOf(error).find(({ retryDelay }) => retryDelay)?.retryDelay ?? "");
  return retryAfterMs(error.headers) ?? (seconds >= 0 ? seconds * 1000 : undefined);
}

/** The most tokens that one request may hold, where the error tells. */
export function statedLimit(error: unknown): number | undefined {
  if (!(error instanceof APIError) || kindOf(error) !== "too-large") return undefined;
  const llamaCppLimit = (error.error as { n_ctx?: number } | undefined)?.n_ctx;
  return Number(llamaCppLimit ?? CONTEXT_LIMIT.exec(error.message)?.[1]) || undefined;
}

/** For `callVendor`, which words the failures of speech and transcription. */
export function readOpenAiRefusal(error: unknown): Refusal | undefined {
  if (!(error instanceof APIError) || !error.status) return undefined;
  const message = error.message.replace(/^\d+ (?:status code \(no body\))?/, "");
  return { status: error.status, message, headers: error.headers, kind: kindOf(error) };
}

/** Whatever the SDK threw, as an error that says what to do and holds no key. */
export function failureOf(error: unknown, endpoint: Endpoint): ProviderError {
  if (error instanceof ProviderError) return error;
  const fail = (kind: FailureKind, what: string, delay?: number): ProviderError =>
    new ProviderError("openai", kind, `${nameOf(endpoint)} ${what}`, { retryAfterMs: delay });
  if (error instanceof APIConnectionError)
    return fail("unavailable", `could not be reached. Check the network and ${endpoint.settings.url}.`);
  if (!(error instanceof APIError))
    return fail("unavailable", "sent a reply that broke off or could not be read.");
  const kind = kindOf(error);
  const words = vendorWords(error.message, [endpoint.apiKey]);
  return fail(kind, `${explain(kind, error, endpoint)} (${words})`, delayOf(error));
}

function explain(kind: FailureKind, error: APIError, { apiKey, settings }: Endpoint): string {
  if (MISSING_DEPLOYMENT.test(complaintOf(error)))
    return `has no such deployment. Set ${settings.model} to the name of your Azure deployment, not of its model.`;
  if (isUnknownModel(error)) return `does not have the model. Set ${settings.model} to one that it serves.`;
  if (kind === "auth")
    return apiKey ? `refused the key. Check ${settings.key}.` : `wants a key. Set ${settings.key}.`;
  if (kind === "quota") return `says that the quota is spent. Add credit to the account of ${settings.key}.`;
  if (kind === "rate-limit") return "is limiting requests.";
  if (kind === "too-large") return "found the request too large.";
  if (kind === "refused") return "declined to answer.";
  if (error.status === 404) return `has no such API. Check ${settings.url}, which usually ends in /v1.`;
  return kind === "rejected" ? "rejected the request." : "failed.";
}

import type { FailureKind } from "./error.js";

/** What an HTTP status means when the vendor's body says nothing more exact. */
export function kindOfStatus(status: number): FailureKind {
  if (status === 401 || status === 403) return "auth";
  if (status === 402) return "quota";
  if (status === 413) return "too-large";
  if (status === 429) return "rate-limit";
  return status === 408 || status === 409 || status >= 500 ? "unavailable" : "rejected";
}

/** The delay in `retry-after-ms` or `retry-after` (seconds or a date). */
export function retryAfterMs(headers: Pick<Headers, "get"> | undefined): number | undefined {
  const milliseconds = Number.parseFloat(headers?.get("retry-after-ms") ?? "");
  if (milliseconds >= 0) return milliseconds;
  const value = headers?.get("retry-after");
  if (!value) return undefined;
  const delay = Number.isNaN(Number(value)) ? Date.parse(value) - Date.now() : Number(value) * 1000;
  return Number.isNaN(delay) ? undefined : Math.max(0, delay);
}

/** A vendor's own words, made fit to show: short, on one line, and without the key that some echo. */
export function vendorWords(text: string, secrets: readonly (string | undefined)[]): string {
  let safe = text;
  for (const secret of secrets) if (secret) safe = safe.replaceAll(secret, "[key]");
  return safe
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .slice(0, 300);
}

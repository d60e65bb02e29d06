import type { z } from "zod";
import { type FailureKind, ProviderError } from "../error.js";
import { kindOfStatus, retryAfterMs } from "../http-failure.js";

/** A search service that answers GET with JSON. */
export interface JsonService {
  provider: string;
  /** How messages name it. */
  title: string;
  /** The setting that holds its address. */
  setting: string;
  timeoutMs: number;
  headers?: Record<string, string>;
  /** What to do about an HTTP status. */
  advice: Record<number, string>;
}

const MOST_BYTES = 8 * 1024 * 1024;

export async function getJson<Reply>(
  service: JsonService,
  url: URL,
  schema: z.ZodType<Reply>,
  signal: AbortSignal,
): Promise<Reply> {
  const { provider, title, setting, timeoutMs } = service;
  const fail = (kind: FailureKind, what: string, delay?: number): ProviderError =>
    new ProviderError(provider, kind, `${title} ${what}`, { retryAfterMs: delay });
  const deadline = AbortSignal.timeout(timeoutMs);
  const { response, body } = await get(url, service.headers, AbortSignal.any([signal, deadline])).catch(
    () => {
      signal.throwIfAborted();
      if (deadline.aborted) throw fail("timeout", `did not answer within ${timeoutMs / 1000} s.`);
      throw fail("unavailable", `could not be reached. Check the network and ${setting}.`);
    },
  );
  if (!response.ok) {
    const kind = kindOfStatus(response.status);
    const advice = service.advice[response.status] ?? (kind === "unavailable" ? "" : `Check ${setting}.`);
    throw fail(
      kind,
      `answered with status ${response.status}. ${advice}`.trim(),
      retryAfterMs(response.headers),
    );
  }
  try {
    return schema.parse(JSON.parse(body));
  } catch {
    throw fail("rejected", `did not answer with search results. Check ${setting}.`);
  }
}

/** Follows no redirect, so that the configured address is the only one ever fetched. */
async function get(
  url: URL,
  headers: JsonService["headers"],
  signal: AbortSignal,
): Promise<{ response: Response; body: string }> {
  const bare = new URL(url);
  bare.username = bare.password = "";
  const response = await fetch(bare, {
    headers: { accept: "application/json", ...basicAuthorization(url), ...headers },
    redirect: "manual",
    signal,
  });
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MOST_BYTES) break;
    chunks.push(chunk);
  }
  return { response, body: Buffer.concat(chunks).toString() };
}

/** A private instance is often behind a password, which fetch refuses to take from the address. */
function basicAuthorization({ username, password }: URL): Record<string, string> {
  if (!username) return {};
  return {
    authorization: `Basic ${Buffer.from(decodeURIComponent(`${username}:${password}`)).toString("base64")}`,
  };
}

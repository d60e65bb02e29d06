import { createHash } from "node:crypto";
import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";

/** A machine with no network must not wait long to learn it. A hub that has answered once gets longer. */
const FIRST_ANSWER_MS = 5_000;
const SILENCE_MS = 60_000;
const ATTEMPTS = 3;
const MAX_REDIRECTS = 5;
const SHA_256 = /\b[0-9a-f]{64}\b/;
const UNCOMPRESSED = { "accept-encoding": "identity" };

export interface RemoteFile {
  url: URL;
  size: number | null;
  /** The hub gives it for large files only. */
  sha256: string | null;
}

/** Files from Hugging Face, or from a mirror of it. */
export class Hub {
  readonly #endpoint: URL;
  #state: "untried" | "answering" | "unreachable" = "untried";

  constructor(endpoint: string) {
    this.#endpoint = new URL(endpoint.endsWith("/") ? endpoint : `${endpoint}/`);
  }

  /** Null if the model has no such file. */
  async describe(model: string, file: string, revision = "main"): Promise<RemoteFile | null> {
    const url = new URL(`${model}/resolve/${revision}/${file}`, this.#endpoint);
    const { status, ok, headers } = await this.#head(url);
    if (status === 404) return null;
    if (status === 401 || status === 403)
      throw new Error(`${this.#endpoint.host} offers no such public model`);
    if (status >= 400) throw new Error(`${this.#endpoint.host} answered ${status}`);
    // A large file redirects to storage, and the redirect carries the facts about it.
    const size = headers.get("x-linked-size") ?? (ok ? headers.get("content-length") : null);
    const etag = headers.get("x-linked-etag") ?? headers.get("etag");
    return { url, size: size ? Number(size) : null, sha256: etag?.match(SHA_256)?.[0] ?? null };
  }

  async #head(url: URL, redirects = 0): Promise<Response> {
    if (this.#state === "unreachable") throw this.#unreachable();
    const signal = AbortSignal.timeout(this.#state === "untried" ? FIRST_ANSWER_MS : SILENCE_MS);
    const request = fetch(url, { method: "HEAD", redirect: "manual", headers: UNCOMPRESSED, signal });
    const response = await request.catch(() => null);
    this.#state = response ? "answering" : "unreachable";
    if (!response) throw this.#unreachable();
    const location = response.headers.get("location");
    const movedOnHub = location?.startsWith("/") && !response.headers.has("x-linked-size");
    if (!location || !movedOnHub || redirects === MAX_REDIRECTS) return response;
    return this.#head(new URL(location, url), redirects + 1);
  }

  #unreachable(): Error {
    return new Error(`${this.#endpoint.host} cannot be reached`);
  }
}

/** Writes the file to `path`, checks its size and hash, and gives its SHA-256. */
export async function download(
  remote: RemoteFile,
  path: string,
  onProgress: (bytes: number) => void,
): Promise<string> {
  const hash = createHash("sha256");
  let size = 0;
  await pipeline(async function* () {
    for await (const chunk of resumingBody(remote.url)) {
      hash.update(chunk);
      size += chunk.length;
      onProgress(size);
      yield chunk;
    }
  }, createWriteStream(path));
  const sha256 = hash.digest("hex");
  if (size !== (remote.size ?? size)) throw new Error(`${size} bytes arrived instead of ${remote.size}`);
  if (sha256 !== (remote.sha256 ?? sha256)) throw new Error("what arrived has the wrong SHA-256");
  return sha256;
}

async function* resumingBody(url: URL): AsyncGenerator<Uint8Array> {
  let received = 0;
  for (let attempt = 1; ; attempt++) {
    try {
      for await (const chunk of bodyFrom(url, received)) {
        received += chunk.length;
        yield chunk;
      }
      return;
    } catch (error) {
      if (attempt === ATTEMPTS)
        throw new Error(`the download failed ${ATTEMPTS} times (${(error as Error).message})`);
    }
  }
}

async function* bodyFrom(url: URL, offset: number): AsyncGenerator<Uint8Array> {
  const stalled = new AbortController();
  const watchdog = setTimeout(() => stalled.abort(), SILENCE_MS);
  try {
    const headers = offset > 0 ? { ...UNCOMPRESSED, range: `bytes=${offset}-` } : UNCOMPRESSED;
    const response = await fetch(url, { headers, signal: stalled.signal });
    if (!response.ok || !response.body) throw new Error(`${url.host} answered ${response.status}`);
    // A server that ignores the range starts again from the first byte.
    let toSkip = response.status === 206 ? 0 : offset;
    for await (const chunk of response.body) {
      watchdog.refresh();
      yield chunk.subarray(toSkip);
      toSkip = Math.max(0, toSkip - chunk.length);
    }
  } finally {
    clearTimeout(watchdog);
    stalled.abort();
  }
}

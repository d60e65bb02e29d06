import { SoundcheckError } from "./error.js";

export interface ClientOptions {
  /** Default: `http://127.0.0.1:8787`. */
  url?: string;
  token?: string;
  fetch?: typeof fetch;
}

export interface CallOptions {
  signal?: AbortSignal;
}

export interface Call extends CallOptions {
  query?: Record<string, string | number | boolean | string[] | undefined>;
  headers?: Record<string, string>;
  json?: unknown;
  file?: Blob | Uint8Array;
  /** Whether sending it twice does no harm. */
  repeatable?: boolean;
}

export class Transport {
  readonly url: string;
  readonly #options: ClientOptions;

  constructor(options: ClientOptions) {
    this.url = (options.url ?? "http://127.0.0.1:8787").replace(/\/+$/, "");
    this.#options = options;
  }

  async json<Reply>(method: string, path: string, call: Call = {}): Promise<Reply> {
    const response = await this.send(method, path, call);
    return response.json().catch(() => {
      call.signal?.throwIfAborted();
      throw new SoundcheckError(`The reply from ${this.url} was cut short or is not Soundcheck's.`, 0);
    });
  }

  async send(method: string, path: string, call: Call = {}): Promise<Response> {
    const { token, fetch: send = fetch } = this.#options;
    const headers = new Headers(call.headers);
    if (token) headers.set("authorization", `Bearer ${token}`);
    if (call.json !== undefined) headers.set("content-type", "application/json");
    const body = call.json === undefined ? (call.file as BodyInit | undefined) : JSON.stringify(call.json);

    const attempt = (): Promise<Response> =>
      send(this.url + path + queryString(call), { method, headers, body, signal: call.signal });
    // A kept-alive connection may have died with a restart of the server, and only using it tells.
    const isRepeatable = call.repeatable || method === "GET" || headers.has("idempotency-key");
    const response = await (isRepeatable ? attempt().catch(attempt) : attempt()).catch(() => {
      call.signal?.throwIfAborted();
      throw new SoundcheckError(`Soundcheck does not answer at ${this.url}. Is it running?`, 0);
    });
    if (!response.ok) throw await SoundcheckError.from(response);
    return response;
  }
}

function queryString({ query = {} }: Call): string {
  const parameters = new URLSearchParams();
  for (const [name, values] of Object.entries(query)) {
    for (const value of [values ?? []].flat()) parameters.append(name, String(value));
  }
  const text = parameters.toString();
  return text && `?${text}`;
}

import OpenAI, { type APIError, type ClientOptions } from "openai";
import { fetch } from "undici";
import { proxiedAgent } from "../proxy.js";
import { isOpenAiItself } from "./openai-defaults.js";

/** OpenAI, or any server that speaks its protocol. */
export interface Endpoint {
  baseUrl: string;
  apiKey: string | undefined;
  /** The settings that a failure's message tells the user to check. */
  settings: { url: string; key: string; model: string };
}

/** How messages name the endpoint. Only the host, since the rest of an address can hold a secret. */
export function nameOf({ baseUrl }: Endpoint): string {
  return isOpenAiItself(baseUrl) ? "OpenAI" : `The server at ${new URL(baseUrl).host}`;
}

const LONGEST_TIMER_MS = 2 ** 31 - 1;

interface Account {
  baseUrl: string | undefined;
  apiKey: string | undefined;
}

/** A client with no retries and no timeout: Temporal owns the first, and each call's signal the second. */
export class Client extends OpenAI {
  constructor({ baseUrl, apiKey }: Account, transport: ClientOptions = {}) {
    super({
      ...transport,
      baseURL: baseUrl ?? null,
      // The SDK insists on a key. A server that needs none is sent none.
      apiKey: apiKey ?? "none",
      defaultHeaders: apiKey ? {} : { authorization: null },
      // Otherwise the SDK reads them from the environment, and sends them to any server.
      organization: null,
      project: null,
      maxRetries: 0,
      timeout: LONGEST_TIMER_MS,
      logLevel: "off",
    });
  }

  /** The SDK discards a body that is not `{error}`, and compatible servers send several other shapes. */
  protected override makeStatusError(
    status: number,
    given: object | undefined,
    message: string | undefined,
    headers: Headers,
  ): APIError {
    // Gemini sends a list of one.
    const body = Array.isArray(given) ? given[0] : given;
    const wrapped = typeof body === "object" && body && "error" in body ? body : { error: body };
    return super.makeStatusError(status, wrapped, message, headers);
  }
}

/**
 * For models: Node's own fetch drops a connection after 4 idle seconds, and gives up on a slow reply after 300.
 * Not for uploads, which need the fetch that Node's `FormData` belongs to.
 */
export function patientClient(account: Account): Client {
  const dispatcher = proxiedAgent({ keepAliveTimeout: 60_000, headersTimeout: 0, bodyTimeout: 0 });
  return new Client(account, { fetch, fetchOptions: { dispatcher } } as unknown as ClientOptions);
}

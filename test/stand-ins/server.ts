import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";

export interface Call {
  method: string;
  path: string;
  query: URLSearchParams;
  headers: IncomingHttpHeaders;
  raw: Buffer;
  // biome-ignore lint/suspicious/noExplicitAny: each vendor has its own body
  body: any;
  startedAt: number;
  /** When the reply was sent whole. Unset if the call is still open or was cut. */
  finishedAt?: number;
  /** Whether the connection closed before the reply was whole. */
  aborted: boolean;
}

export type Handler = (call: Call, response: ServerResponse) => unknown;

export interface StandIn {
  url: string;
  calls: Call[];
  /** Handles the next `times` matching calls with `handler` instead. */
  failNext(handler: Handler, options?: { times?: number; when?: (call: Call) => boolean }): void;
  /** Forgets the calls and any faults not yet used. */
  reset(): void;
  close(): Promise<void>;
}

/** A loopback HTTP server that records its calls and can be told to fail. */
export async function startStandIn(handle: Handler): Promise<StandIn> {
  const calls: Call[] = [];
  const faults: { handler: Handler; times: number; when: (call: Call) => boolean }[] = [];
  const server = createServer(async (request, response) => {
    const startedAt = performance.now();
    const raw = await buffer(request).catch(() => null);
    if (!raw) return;
    const { pathname: path, searchParams: query } = new URL(request.url ?? "/", "http://127.0.0.1");
    const { method = "GET", headers } = request;
    const body =
      headers["content-type"]?.includes("json") && raw.length ? JSON.parse(String(raw)) : undefined;
    const call: Call = { method, path, query, headers, raw, body, startedAt, aborted: false };
    calls.push(call);
    response.on("close", () => {
      if (response.writableFinished) call.finishedAt = performance.now();
      else call.aborted = true;
    });
    const fault = faults.find(({ times, when }) => times > 0 && when(call));
    if (fault) fault.times--;
    await (fault?.handler ?? handle)(call, response);
  });
  server.keepAliveTimeout = 60_000;
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    calls,
    failNext: (handler, { times = 1, when = () => true } = {}) => void faults.push({ handler, times, when }),
    reset: () => {
      calls.length = 0;
      faults.length = 0;
    },
    close: async () => {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}

export function sendJson(response: ServerResponse, status: number, body: unknown, headers = {}): void {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}

export const hang: Handler = () => {};
export const resetConnection: Handler = (_call, response) => response.destroy();

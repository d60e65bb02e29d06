import { unescape as percentDecode } from "node:querystring";
import { MIMEType } from "node:util";
import { parse as parseDisposition } from "content-disposition";
import { fetch, type Response } from "undici";
import { LIMITS } from "../../contract/limits.js";
import { VERSION } from "../../package.js";
import { type Served, UnreadableFileError } from "../reader.js";
import { guardedAgent, PrivateAddressError } from "./guard.js";

export interface FetchedFile {
  name: string;
  bytes: Uint8Array;
  served: Served;
}

/** Throws `UnreadableFileError` if the address cannot be fetched. */
export type Fetcher = (url: string, signal: AbortSignal) => Promise<FetchedFile>;

const CAPS = { seconds: 60, bytes: LIMITS.documentBytes };
const HEADERS = {
  "user-agent": `Soundcheck/${VERSION}`,
  accept: "text/html,application/xhtml+xml,*/*;q=0.8",
};
const ADD_THE_FILE = "Save it from your browser, and add the file.";

export function createFetcher(allowedHosts: readonly string[], caps = CAPS): Fetcher {
  const dispatcher = guardedAgent(allowedHosts);
  return async (url, cancel) => {
    const { host } = new URL(url);
    const deadline = AbortSignal.timeout(caps.seconds * 1_000);
    try {
      const response = await fetch(url, {
        dispatcher,
        headers: HEADERS,
        signal: AbortSignal.any([cancel, deadline]),
      });
      try {
        if (!response.ok) throw refusedBy(host, response.status);
        return {
          name: nameOf(response),
          bytes: await bodyOf(response, caps.bytes),
          served: servedAs(response),
        };
      } finally {
        if (!response.bodyUsed) await response.body?.cancel();
      }
    } catch (error) {
      cancel.throwIfAborted();
      if (error instanceof UnreadableFileError) throw error;
      if (deadline.aborted)
        throw new UnreadableFileError(`${host} took over ${caps.seconds} s. ${ADD_THE_FILE}`);
      const { cause = error } = error as Error;
      if (cause instanceof PrivateAddressError) throw new UnreadableFileError(cause.message);
      const { code, message } = cause as NodeJS.ErrnoException;
      throw new UnreadableFileError(`${host} cannot be fetched (${code ?? message}). Check the address.`);
    }
  };
}

function refusedBy(host: string, status: number): UnreadableFileError {
  const isGone = status === 404 || status === 410;
  const isPassing = status === 429 || status >= 500;
  const remedy = isGone ? "Check the address." : isPassing ? "Try again later." : ADD_THE_FILE;
  return new UnreadableFileError(`${host} answered ${status}. ${remedy}`);
}

/** Counted as it is unpacked, since a small compressed reply can hold a great deal. */
async function bodyOf({ headers, body }: Response, mostBytes: number): Promise<Buffer> {
  const tooLarge = new UnreadableFileError(
    `It is over ${Math.floor(mostBytes / 2 ** 20)} MB. Download it, and split it into smaller files.`,
  );
  if (Number(headers.get("content-length")) > mostBytes) throw tooLarge;
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > mostBytes) throw tooLarge;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function nameOf({ url, headers }: Response): string {
  const { hostname, pathname } = new URL(url);
  const { filename } = parseDisposition(headers.get("content-disposition") ?? "").parameters;
  return filename || percentDecode(pathname.split("/").findLast(Boolean) ?? hostname);
}

function servedAs({ headers }: Response): Served {
  try {
    const { essence, params } = new MIMEType(headers.get("content-type") ?? "");
    return { type: essence, charset: params.get("charset") ?? undefined };
  } catch {
    return { type: "application/octet-stream" };
  }
}

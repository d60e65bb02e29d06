import { isIPv6 } from "node:net";
import { Soundcheck, SoundcheckError, type Status } from "../client/index.js";
import { isLoopback } from "../lib/config/fields.js";
import type { Settings } from "../lib/config/settings.js";

const PROBE_MS = 10_000;

export function clientOf(settings: Settings): Soundcheck {
  return new Soundcheck({ url: serverUrl(settings), token: settings.SOUNDCHECK_TOKEN });
}

export function publicUrl(settings: Settings): string {
  return (settings.PUBLIC_URL ?? serverUrl(settings)).replace(/\/+$/, "");
}

function serverUrl({ SOUNDCHECK_URL, HOST, PORT }: Settings): string {
  const host = ["0.0.0.0", "::"].includes(HOST) ? "127.0.0.1" : HOST;
  return SOUNDCHECK_URL ?? `http://${isIPv6(host) ? `[${host}]` : host}:${PORT}`;
}

export function mayStartServer({ SOUNDCHECK_URL }: Settings): boolean {
  return SOUNDCHECK_URL === undefined || isLoopback(new URL(SOUNDCHECK_URL).hostname);
}

/** Null if nothing answers, or something that is not Soundcheck. */
export async function probe(client: Soundcheck): Promise<Status | null> {
  try {
    const status = await client.status({ signal: AbortSignal.timeout(PROBE_MS) });
    return typeof status?.workers === "number" ? status : null;
  } catch (error) {
    if (error instanceof SoundcheckError && ![0, 404].includes(error.status)) throw error;
    return null;
  }
}

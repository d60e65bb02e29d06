import { readFileSync } from "node:fs";
import type { TLSConfig } from "@temporalio/client";
import { type Settings, SettingsError } from "./settings.js";

export type TemporalSettings = Settings & { TEMPORAL_ADDRESS: string };

/** Settings once both servers are known, whether they were given or started locally. */
export type ServerSettings = TemporalSettings & { DATABASE_URL: string };

export interface TemporalConnection {
  address: string;
  apiKey: string | undefined;
  tls: TLSConfig | false;
}

/** An API key or a certificate turns TLS on, as Temporal Cloud needs, unless TEMPORAL_TLS says otherwise. */
export function temporalConnection(settings: TemporalSettings): TemporalConnection {
  const read = (name: `TEMPORAL_TLS_${"CA" | "CERT" | "KEY"}_FILE`): Buffer | undefined => {
    const path = settings[name];
    try {
      return path === undefined ? undefined : readFileSync(path);
    } catch {
      throw new SettingsError([`${name} names a file that cannot be read`]);
    }
  };
  const [ca, crt, key] = [
    read("TEMPORAL_TLS_CA_FILE"),
    read("TEMPORAL_TLS_CERT_FILE"),
    read("TEMPORAL_TLS_KEY_FILE"),
  ];
  if (!crt !== !key)
    throw new SettingsError(["TEMPORAL_TLS_CERT_FILE and TEMPORAL_TLS_KEY_FILE go together"]);

  const { TEMPORAL_ADDRESS: address, TEMPORAL_API_KEY: apiKey } = settings;
  const secure = settings.TEMPORAL_TLS ?? Boolean(apiKey || ca || crt);
  const clientCertPair = crt && key ? { crt, key } : undefined;
  return { address, apiKey, tls: secure && { serverRootCACertificate: ca, clientCertPair } };
}

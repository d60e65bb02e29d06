import { loadSettings, type Settings } from "../../config/settings.js";
import type { ServerSettings } from "../../config/temporal-connection.js";
import { defaultHome, startLocalServices } from "../../local/index.js";
import { note } from "../terminal/screen.js";

export interface Services {
  /** With the addresses of both servers filled in. */
  settings: ServerSettings;
  stop(): Promise<void>;
}

/** Temporal and Postgres: those that settings name, else the local ones of SOUNDCHECK_HOME, started if need be. */
export async function startServices(
  settings: Settings,
  report: (message: string) => void,
): Promise<Services> {
  const local = await startLocalServices({
    home: settings.SOUNDCHECK_HOME ?? defaultHome(),
    temporalAddress: settings.TEMPORAL_ADDRESS,
    databaseUrl: settings.DATABASE_URL,
    namespace: settings.TEMPORAL_NAMESPACE,
    retentionDays: settings.TEMPORAL_RETENTION_DAYS,
    report,
  });
  return {
    settings: {
      ...settings,
      TEMPORAL_ADDRESS: local.temporalAddress,
      TEMPORAL_UI_URL: settings.TEMPORAL_UI_URL ?? local.temporalUiUrl ?? undefined,
      DATABASE_URL: local.databaseUrl,
    },
    stop: () => local.stop(),
  };
}

/** A server that has an address is not started. */
export const NO_SERVERS = { TEMPORAL_ADDRESS: "unused", DATABASE_URL: "unused" };

/** Runs `work` with just one of the servers: the one that its setting names, else the local one. */
export async function withOneServer<Result>(
  needed: keyof typeof NO_SERVERS,
  work: (settings: ServerSettings) => Promise<Result>,
): Promise<Result> {
  const given = loadSettings();
  const services = await startServices({ ...given, ...NO_SERVERS, [needed]: given[needed] }, note);
  try {
    return await work(services.settings);
  } finally {
    await services.stop();
  }
}

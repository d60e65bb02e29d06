import { loadSettings, type Settings } from "../../lib/config/settings.js";
import type { ServerSettings } from "../../lib/config/temporal-connection.js";
import {
  defaultHome,
  type LocalServicesOptions,
  type ServerName,
  startLocalServer,
  startLocalServices,
} from "../../lib/local/index.js";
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
  const local = await startLocalServices(localOptions(settings, report));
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

/** Runs `work` with just one of the servers: the one that its setting names, else the local one. */
export async function withOneServer<Result>(
  only: ServerName,
  work: (address: string, settings: Settings) => Promise<Result>,
): Promise<Result> {
  const settings = loadSettings();
  const server = await startLocalServer(only, localOptions(settings, note));
  try {
    return await work(server.address, settings);
  } finally {
    await server.stop();
  }
}

function localOptions(settings: Settings, report: (message: string) => void): LocalServicesOptions {
  return {
    home: settings.SOUNDCHECK_HOME ?? defaultHome(),
    temporalAddress: settings.TEMPORAL_ADDRESS,
    databaseUrl: settings.DATABASE_URL,
    namespace: settings.TEMPORAL_NAMESPACE,
    retentionDays: settings.TEMPORAL_RETENTION_DAYS,
    report,
  };
}

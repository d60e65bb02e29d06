import type { ServerSettings } from "../config/temporal-connection.js";
import { Database } from "../store/database.js";
import { migrate } from "../store/migrate.js";
import { Wakeups } from "../store/wakeups.js";
import type { Log } from "../telemetry/log.js";
import { Metrics } from "../telemetry/metrics.js";
import { Temporal } from "./temporal.js";

/** What both roles, worker and API, stand on. */
export interface Backend {
  settings: ServerSettings;
  database: Database;
  wakeups: Wakeups;
  temporal: Temporal;
  metrics: Metrics;
  log: Log;
  close(): Promise<void>;
}

export async function openBackend(settings: ServerSettings, log: Log): Promise<Backend> {
  const temporal = new Temporal(settings);
  const database = new Database({ url: settings.DATABASE_URL, poolSize: settings.DATABASE_POOL_SIZE });
  try {
    await migrate(database);
  } catch (error) {
    await Promise.allSettled([database.close(), temporal.close()]);
    throw error;
  }
  const wakeups = new Wakeups(settings.DATABASE_URL);
  return {
    settings,
    database,
    wakeups,
    temporal,
    metrics: new Metrics(),
    log,
    close: async () => {
      await Promise.allSettled([wakeups.close(), database.close(), temporal.close()]);
    },
  };
}

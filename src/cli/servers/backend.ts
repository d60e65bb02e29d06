import { loadSettings } from "../../config/settings.js";
import type { ServerSettings } from "../../config/temporal-connection.js";
import { type Backend, openBackend } from "../../dispatch/backend.js";
import { Database, isDatabaseOutage } from "../../store/database.js";
import { migrate } from "../../store/migrate.js";
import { createLog } from "../../telemetry/log.js";
import { EXIT, explain, Failure } from "../failure.js";
import { note } from "../terminal/screen.js";
import { startServices } from "./services.js";

export function connect(settings: ServerSettings, logLevel: string): Promise<Backend> {
  return openBackend(settings, createLog(settings.LOG_LEVEL ?? logLevel)).catch(blamePostgres);
}

/** Runs `work` on the database that settings name, or else on the local one, started if need be. */
export async function withDatabase<Result>(work: (database: Database) => Promise<Result>): Promise<Result> {
  const settings = loadSettings();
  const services = settings.DATABASE_URL ? null : await startServices(settings, note);
  const database = new Database({ url: (services?.settings ?? settings).DATABASE_URL ?? "" });
  try {
    await migrate(database).catch(blamePostgres);
    return await work(database);
  } finally {
    await database.close();
    await services?.stop();
  }
}

export function blamePostgres(error: unknown): never {
  const isPostgres = isDatabaseOutage(error) || (error instanceof Error && "severity" in error);
  if (!isPostgres) throw error;
  throw new Failure(
    `Postgres cannot be used (${explain(error)}). Check DATABASE_URL, or unset it for a local one.`,
    EXIT.unreachable,
  );
}

export async function requireTemporal({
  temporal,
  settings,
}: Pick<Backend, "temporal" | "settings">): Promise<void> {
  await temporal.ping().catch(({ details, message }: Error & { details?: string }) => {
    throw new Failure(
      `Temporal at ${settings.TEMPORAL_ADDRESS} cannot be used (${details ?? message}). Check TEMPORAL_ADDRESS, TEMPORAL_NAMESPACE and TEMPORAL_API_KEY.`,
      EXIT.unreachable,
    );
  });
}

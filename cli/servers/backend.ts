import type { ServerSettings, TemporalSettings } from "../../lib/config/temporal-connection.js";
import { Database, isDatabaseOutage } from "../../lib/store/database.js";
import { migrate } from "../../lib/store/migrate.js";
import { createLog } from "../../lib/telemetry/log.js";
import { type Backend, openBackend } from "../../lib/temporal/backend.js";
import type { Temporal } from "../../lib/temporal/temporal.js";
import { EXIT, explain, Failure } from "../failure.js";
import { withOneServer } from "./services.js";

export function connect(settings: ServerSettings, logLevel: string): Promise<Backend> {
  return openBackend(settings, createLog(settings.LOG_LEVEL ?? logLevel)).catch(blamePostgres);
}

export function withDatabase<Result>(work: (database: Database) => Promise<Result>): Promise<Result> {
  return withOneServer("postgres", async (url) => {
    const database = new Database({ url });
    try {
      await migrate(database).catch(blamePostgres);
      return await work(database);
    } finally {
      await database.close();
    }
  });
}

export function blamePostgres(error: unknown): never {
  const cause = `${Object(error).code} ${explain(error)}`;
  if (/SSL|TLS|certificate|sslmode|no encryption|ENOENT.*open/i.test(cause)) {
    throw new Failure(
      `Postgres cannot be used (${explain(error)}). Check sslmode and sslrootcert in DATABASE_URL.`,
      EXIT.unreachable,
    );
  }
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
}: {
  temporal: Temporal;
  settings: TemporalSettings;
}): Promise<void> {
  // A busy machine can miss one deadline.
  await temporal
    .ping()
    .catch(() => temporal.ping())
    .catch(({ details, message }: Error & { details?: string }) => {
      throw new Failure(
        `Temporal at ${settings.TEMPORAL_ADDRESS} cannot be used (${details ?? message}). Check TEMPORAL_ADDRESS, TEMPORAL_NAMESPACE and TEMPORAL_API_KEY.`,
        EXIT.unreachable,
      );
    });
}

import type { Settings } from "../../config/settings.js";
import type { ServerSettings } from "../../config/temporal-connection.js";
import { type Backend, openBackend } from "../../dispatch/backend.js";
import { ensureEspeak } from "../../local/index.js";
import { isDatabaseOutage } from "../../store/database.js";
import { createLog } from "../../telemetry/log.js";
import { speechProviderName } from "../../worker/providers/speech.js";
import { startServices } from "./services.js";

export interface RoleOptions {
  worker: boolean;
  api: boolean;
  /** Unless LOG_LEVEL is set. */
  logLevel: "info" | "warn" | "error";
  report(message: string): void;
}

export interface RunningRoles {
  backend: Backend;
  /** Null without the API. */
  url: string | null;
  /** Rejects if the worker dies by itself. */
  failure: Promise<never>;
  stop(): Promise<void>;
}

/** Starts the servers that settings do not name, then the chosen roles. Whatever fails, nothing is left running. */
export async function startRoles(given: Settings, options: RoleOptions): Promise<RunningRoles> {
  const { report } = options;
  const started: (() => Promise<void>)[] = [];
  async function stop(): Promise<void> {
    for (const stopOne of started.splice(0).reverse()) await stopOne().catch(() => {});
  }

  try {
    // Each role's code is loaded only where it runs, and while the servers start.
    const loading = Promise.all([
      options.api ? import("../../api/index.js") : null,
      options.worker ? import("../../worker/index.js") : null,
    ]);
    const services = await startServices(given, report);
    started.push(services.stop);
    const backend = await connect(services.settings, options);
    started.push(backend.close);

    const [apiCode, workerCode] = await loading;
    const api = await apiCode?.startApi(backend);
    if (api) started.push(api.stop);
    const needsEspeak = workerCode && speechProviderName(given) === "local";
    const espeakProgram = needsEspeak ? await ensureEspeak({ report }) : null;
    if (workerCode) await requireTemporal(backend);
    const worker = await workerCode?.startWorker(backend, { espeakProgram, report });
    if (worker) started.push(worker.stop);

    const failure = new Promise<never>((_resolve, reject) => worker?.ended.catch(reject));
    failure.catch(() => {});
    return { backend, url: api?.url ?? null, failure, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function connect(settings: ServerSettings, { logLevel }: RoleOptions): Promise<Backend> {
  try {
    return await openBackend(settings, createLog(settings.LOG_LEVEL ?? logLevel));
  } catch (error) {
    const isPostgres = isDatabaseOutage(error) || (error instanceof Error && "severity" in error);
    if (!isPostgres) throw error;
    const { message, code } = error as NodeJS.ErrnoException;
    throw new Error(
      `Postgres cannot be used (${message || code}). Check DATABASE_URL, or unset it for a local one.`,
    );
  }
}

async function requireTemporal({ temporal, settings }: Backend): Promise<void> {
  await temporal.ping().catch(({ details, message }: Error & { details?: string }) => {
    throw new Error(
      `Temporal at ${settings.TEMPORAL_ADDRESS} cannot be used (${details ?? message}). Check TEMPORAL_ADDRESS, TEMPORAL_NAMESPACE and TEMPORAL_API_KEY.`,
    );
  });
}

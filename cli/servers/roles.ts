import { unlessAborted } from "../../lib/background/abort.js";
import type { Settings } from "../../lib/config/settings.js";
import { ensureEspeak } from "../../lib/local/index.js";
import type { Backend } from "../../lib/temporal/backend.js";
import type { RunningWorker } from "../../worker/index.js";
import { needsEspeak } from "../../worker/providers/speech.js";
import { connect, requireTemporal } from "./backend.js";
import { serveMetrics } from "./metrics.js";
import { startServices } from "./services.js";

export interface RoleOptions {
  worker: boolean;
  api: boolean;
  /** Unless LOG_LEVEL is set. */
  logLevel: "info" | "warn" | "silent";
  report(message: string): void;
  /** Gives up the start. */
  signal: AbortSignal;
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
  const { report, signal } = options;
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
    // Loading blocks the thread, which would eat into a connection's deadline.
    const [apiCode, workerCode] = await loading;
    signal.throwIfAborted();
    const backend = await connect(services.settings, options.logLevel);
    started.push(backend.close);

    const api = await apiCode?.startApi(backend);
    if (api) started.push(api.stop);
    // A worker's models may take minutes to download. It is alive meanwhile, and an interrupt does not wait.
    let isWorking = false;
    if (!api && given.WORKER_METRICS_PORT !== 0) started.push(await serveMetrics(backend, () => isWorking));
    const worker = workerCode && (await unlessAborted(startWorkerRole(backend, workerCode, report), signal));
    if (worker) {
      isWorking = true;
      started.push(() => {
        isWorking = false;
        return worker.stop();
      });
    }

    const failure = new Promise<never>((_resolve, reject) => worker?.ended.catch(reject));
    failure.catch(() => {});
    return { backend, url: api?.url ?? null, failure, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function startWorkerRole(
  backend: Backend,
  { startWorker }: typeof import("../../worker/index.js"),
  report: (message: string) => void,
): Promise<RunningWorker> {
  await requireTemporal(backend);
  const espeakProgram = needsEspeak(backend.settings) ? await ensureEspeak({ report }) : null;
  return startWorker(backend, { espeakProgram, report });
}

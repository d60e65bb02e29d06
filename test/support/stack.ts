import { startApi } from "../../api/index.js";
import { Soundcheck } from "../../client/index.js";
import { parseSettings } from "../../lib/config/settings.js";
import { ensureEspeak } from "../../lib/local/index.js";
import { createLog } from "../../lib/telemetry/log.js";
import { openBackend } from "../../lib/temporal/backend.js";
import { type RunningWorker, startWorker } from "../../worker/index.js";
import { freshDatabase, freshNamespace } from "./services.js";

type Env = Record<string, string | undefined>;

/** Nothing that would leave the machine, or take long to load, unless a test asks for it. */
export const QUIET: Env = {
  SEARCH_PROVIDER: "none",
  TTS_PROVIDER: "none",
  LOCAL_MODELS: "off",
  LOG_LEVEL: "error",
  DRAIN_SECONDS: "0",
  PORT: "0",
};

export type Stack = Awaited<ReturnType<typeof startStack>>;

/** A real worker and API in this process, on a database and a Temporal namespace of their own. */
export async function startStack(given: Env = {}) {
  const [database, temporal] = await Promise.all([freshDatabase(), freshNamespace()]);
  const servers = { DATABASE_URL: database.url, TEMPORAL_ADDRESS: temporal.address };
  const env: Env = { ...QUIET, ...servers, TEMPORAL_NAMESPACE: temporal.namespace, ...given };
  const settings = { ...parseSettings(env), ...servers };
  const backend = await openBackend(settings, createLog(settings.LOG_LEVEL ?? "error"));
  let api = await startApi(backend);
  let worker: RunningWorker | undefined;

  async function stopWorker() {
    await worker?.stop();
    worker = undefined;
  }

  /** Stops the worker, if one runs, and starts one with these settings changed. */
  async function restartWorker(changes: Env = {}) {
    await stopWorker();
    const changed = { ...parseSettings({ ...env, ...changes }), ...servers };
    const espeakProgram = [changed.TTS_PROVIDER, changed.TTS_FALLBACK].includes("local")
      ? await ensureEspeak({ report: () => {} })
      : null;
    worker = await startWorker({ ...backend, settings: changed }, { espeakProgram, report: () => {} });
  }

  await restartWorker();
  const { url } = api;
  return {
    url,
    client: new Soundcheck({ url }),
    /** The settings that point another process at this stack. */
    env: { ...env, SOUNDCHECK_URL: url } as Record<string, string>,
    database: backend.database,
    temporal: backend.temporal.client,
    stopWorker,
    restartWorker,
    /** On the same port. `meanwhile` runs while the API is down. */
    async restartApi(meanwhile?: () => Promise<unknown>) {
      await api.stop();
      await meanwhile?.();
      api = await startApi({ ...backend, settings: { ...settings, PORT: Number(new URL(url).port) } });
    },
    async stop() {
      await Promise.all([api.stop(), stopWorker()]);
      await backend.close();
      await database.drop();
    },
  };
}

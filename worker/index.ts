import { randomUUID } from "node:crypto";
import { NativeConnection, Worker } from "@temporalio/worker";
import type { Policy } from "../activities/dependencies.js";
import { createActivities } from "../activities/index.js";
import { stepInterceptor } from "../activities/interceptor.js";
import { oldTaskInterceptor } from "../activities/release-0.1.js";
import { limitsOf, type Settings } from "../lib/config/settings.js";
import { temporalConnection } from "../lib/config/temporal-connection.js";
import { expireAudio } from "../lib/store/turns/clips.js";
import { vectorProblem } from "../lib/store/vectors.js";
import { reportWorker, retireWorker } from "../lib/store/workers.js";
import type { Backend } from "../lib/temporal/backend.js";
import { startEmbedding } from "../lib/temporal/start.js";
import { finishStalledDeletions, startDeliveries, sweep } from "../lib/temporal/sweep.js";
import { fireWatch, syncSchedules } from "../lib/temporal/watches.js";
import { type Chore, doChores } from "./chores.js";
import { type BuiltProviders, createProviders, type Machine } from "./providers/index.js";
import { withLimits } from "./providers/limits.js";
import { installRuntime, workflowOptions } from "./runtime.js";

export interface RunningWorker {
  /** Rejects if the worker dies by itself. */
  ended: Promise<void>;
  /** Takes no new work and lets running steps finish for a while. Those left go on in the next worker. */
  stop(): Promise<void>;
}

export async function startWorker(
  backend: Backend,
  machine: Omit<Machine, "vectorProblem">,
): Promise<RunningWorker> {
  const { settings, database, wakeups, temporal, metrics, log } = backend;
  installRuntime(log);
  const noVectors = await vectorProblem(database);
  if (noVectors && settings.EMBEDDING_PROVIDER !== "none") log.warn(noVectors);
  const built = await createProviders(settings, { ...machine, vectorProblem: noVectors });
  const providers = withLimits(built.providers, settings.MAX_VENDOR_CALLS);
  const connection = await NativeConnection.connect(temporalConnection(settings));
  const worker = await Worker.create({
    connection,
    namespace: settings.TEMPORAL_NAMESPACE,
    taskQueue: settings.TEMPORAL_TASK_QUEUE,
    ...workflowOptions(settings),
    activities: createActivities({
      ...providers,
      database,
      wakeups,
      temporal,
      policy: policyOf(settings),
      meter: metrics,
      fireWatch: (key, watchId, firing) => fireWatch(backend, key, watchId, firing),
    }),
    interceptors: { activity: [stepInterceptor({ database, meter: metrics }), oldTaskInterceptor(database)] },
    // Steps mostly wait on vendors, whose own limit is the fair one, so many may be open at once.
    maxConcurrentActivityTaskExecutions: 2_000,
    maxCachedWorkflows: settings.WORKER_CACHED_WORKFLOWS,
    // A cancel reaches an activity with its heartbeat, and a dead worker's workflows move on after a second.
    maxHeartbeatThrottleInterval: "500ms",
    stickyQueueScheduleToStartTimeout: "1s",
    shutdownGraceTime: `${settings.DRAIN_SECONDS}s`,
  });

  // Now, so that Temporal knows the attributes before anyone lists by them.
  await temporal.hasSearchAttributes().catch(() => {});
  const id = randomUUID();
  await reportWorker(database, id, built.info);
  const stopping = new AbortController();
  const chores = doChores(choresOf(backend, id, built), log, stopping.signal);
  const ended = worker.run().finally(async () => {
    stopping.abort();
    await chores;
    await Promise.allSettled([retireWorker(database, id), built.close(), connection.close()]);
  });
  log.info({ taskQueue: settings.TEMPORAL_TASK_QUEUE }, "Worker ready");
  return {
    ended,
    stop() {
      if (worker.getState() === "RUNNING") worker.shutdown();
      return ended;
    },
  };
}

function policyOf(settings: Settings): Policy {
  return {
    threshold: settings.VALIDATION_THRESHOLD,
    maxRounds: settings.MAX_ROUNDS,
    callsPerTurn: settings.MAX_CALLS_PER_TURN,
    ...limitsOf(settings),
    memory: { exchanges: settings.SUMMARY_EXCHANGES, tokens: settings.SUMMARY_TOKENS },
  };
}

function choresOf({ settings, database, temporal }: Backend, id: string, built: BuiltProviders): Chore[] {
  const chores: Chore[] = [
    { name: "report", everyMs: 2_500, run: () => reportWorker(database, id, built.info) },
    { name: "sweep", everyMs: 2_000, run: () => sweep(temporal, database) },
    { name: "webhooks", everyMs: 1_000, run: () => startDeliveries(temporal, database) },
    { name: "deletions", everyMs: 5_000, run: () => finishStalledDeletions(temporal, database) },
    { name: "watches", everyMs: 10_000, run: () => syncSchedules(temporal, database) },
  ];
  const days = settings.AUDIO_RETENTION_DAYS;
  if (days > 0) chores.push({ name: "audio", everyMs: 60_000, run: () => expireAudio(database, days) });
  if (built.providers.embedder)
    chores.push({ name: "embed", everyMs: 1_800_000, run: () => startEmbedding(temporal) });
  return chores;
}

import { ScheduleAlreadyRunning, ScheduleOverlapPolicy, type ScheduleSpec } from "@temporalio/client";
import { longScheduleId, watchScheduleId } from "../../workflows/definitions.js";
import { limitsOf } from "../config/settings.js";
import { intervalSeconds } from "../contract/interval.js";
import type { Sql } from "../store/database.js";
import { fetchAddressesAgain } from "../store/documents.js";
import { RefusedError } from "../store/refused.js";
import { acceptTurn } from "../store/turns/accept.js";
import { claimUnsyncedWatches, lastRunOf, lockWatch, type StoredWatch } from "../store/watches.js";
import type { Backend } from "./backend.js";
import { partOfConversation, signalQuestion, startReading } from "./start.js";
import { ignoringAbsence, type Temporal } from "./temporal.js";

/** Makes a watch's Temporal Schedule match its row, creating it if need be. Returns its next runs. */
export async function syncSchedule(temporal: Temporal, watch: StoredWatch): Promise<Date[]> {
  const scheduleId = watchScheduleId(watch.key, watch.id);
  // Schedules are slow and get a long deadline, which an outage should not have to wait out.
  await temporal.ping();
  return temporal.promptly(async (client) => {
    const schedule = client.schedule.getHandle(scheduleId);
    const found = await ignoringAbsence(schedule.describe());
    if (found?.state.paused === watch.paused) return found.info.nextActionTimes;
    if (found) await (watch.paused ? schedule.pause() : schedule.unpause());
    else await createSchedule(temporal, scheduleId, watch);
    return (await schedule.describe()).info.nextActionTimes;
  }, 10_000);
}

/** Restores schedules that Temporal lost, as after a restore from a Postgres dump. */
export async function syncSchedules(temporal: Temporal, sql: Sql): Promise<void> {
  for (const watch of await claimUnsyncedWatches(sql)) await syncSchedule(temporal, watch);
}

export async function deleteSchedule(temporal: Temporal, key: string, watchId: string): Promise<void> {
  await deleteById(temporal, watchScheduleId(key, watchId));
  await deleteOverlong(temporal, key, watchId);
}

/** Release 0.1.0 never shortened an id. The local server took any, and one that did not refuses this call. */
async function deleteOverlong(temporal: Temporal, key: string, watchId: string): Promise<void> {
  const scheduleId = longScheduleId(key, watchId);
  if (scheduleId !== watchScheduleId(key, watchId)) await deleteById(temporal, scheduleId).catch(() => {});
}

function deleteById(temporal: Temporal, scheduleId: string): Promise<unknown> {
  return ignoringAbsence(temporal.promptly((client) => client.schedule.getHandle(scheduleId).delete()));
}

/** Fetches the topic's addresses again and queues the question, which waits for them. Runs never pile up. */
export async function runWatch(
  { database, temporal, settings }: Backend,
  key: string,
  id: string,
  firing?: string,
): Promise<boolean> {
  const { watch, question, toRead } = await database.transaction(async (sql) => {
    const watch = await lockWatch(sql, key, id);
    const isDue = watch && !(firing && watch.paused) && (await lastRunOf(sql, id))?.outcome !== "running";
    if (!isDue) return { watch, question: null, toRead: [] };
    const turn = { question: watch.question, options: watch.options, watchId: id, idempotencyKey: firing };
    const question = await acceptTurn(sql, watch, turn, limitsOf(settings));
    const toRead =
      watch.options.scope === "web" ? [] : await fetchAddressesAgain(sql, question.conversationId);
    return { watch, question, toRead };
  });
  // A sweep makes up for any of these that fails.
  await Promise.allSettled(toRead.map((readingId) => startReading(temporal, key, readingId)));
  if (question) await signalQuestion(temporal, key, question).catch(() => {});
  return watch !== null;
}

/** A scheduled run. It is skipped when the queue is full or the quota spent, and a schedule whose watch is gone removes itself. */
export async function fireWatch(backend: Backend, key: string, id: string, firing: string): Promise<void> {
  try {
    if (!(await runWatch(backend, key, id, firing))) await deleteSchedule(backend.temporal, key, id);
  } catch (error) {
    if (!(error instanceof RefusedError)) throw error;
  }
}

async function createSchedule(temporal: Temporal, scheduleId: string, watch: StoredWatch): Promise<void> {
  const { client, taskQueue } = temporal;
  await deleteOverlong(temporal, watch.key, watch.id);
  try {
    await client.schedule.create({
      scheduleId,
      spec: specOf(watch),
      action: {
        type: "startWorkflow",
        workflowType: "watchRun",
        workflowId: scheduleId,
        taskQueue,
        args: [watch.key, watch.id],
        ...(await partOfConversation(temporal, watch.key)),
      },
      // After downtime the first missed run starts, and the rest are skipped for overlapping it.
      policies: { overlap: ScheduleOverlapPolicy.SKIP, catchupWindow: catchUpMs(watch) },
      state: { paused: watch.paused },
    });
  } catch (error) {
    if (!(error instanceof ScheduleAlreadyRunning)) throw error;
  }
}

function specOf({ every, cron, timeZone, createdAt }: StoredWatch): ScheduleSpec {
  if (cron) return { cronExpressions: [cron], timezone: timeZone };
  const seconds = intervalSeconds(every ?? "") ?? 0;
  // Temporal counts intervals from 1970. The offset counts them from the watch's creation.
  return {
    intervals: [{ every: seconds * 1000, offset: (Math.floor(createdAt.getTime() / 1000) % seconds) * 1000 }],
  };
}

/** At most one missed run lies within an interval. A cron's gaps vary, so it gets an hour. */
function catchUpMs({ every }: StoredWatch): number {
  return Math.max(10, intervalSeconds(every ?? "") ?? 3_600) * 1000;
}

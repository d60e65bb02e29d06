import { z } from "zod";
import { type Watch, watchRequestSchema, watchSchema } from "../../lib/contract/watch.js";
import { lockConversation } from "../../lib/store/conversations.js";
import type { Sql } from "../../lib/store/database.js";
import {
  addWatch,
  deleteWatch,
  findWatch,
  lastRunOf,
  listWatches,
  type StoredWatch,
  setPaused,
} from "../../lib/store/watches.js";
import { deleteSchedule, runWatch, syncSchedule } from "../../lib/temporal/watches.js";
import { HttpProblem } from "../http/problem.js";
import { type Call, type Route, route } from "../http/route.js";
import { CONVERSATION, conversationOf, itemOf, nameOf } from "./lookup.js";
import { checkedWatch, scheduleOrRefuse } from "./watch-request.js";

const MOST_WATCHES = 20;
const WATCH = `${CONVERSATION}/watches/{id}`;
const watchReply = { description: "The watch.", schema: watchSchema };

export const watchRoutes: Route[] = [
  route({
    operation: "addWatch",
    method: "post",
    path: `${CONVERSATION}/watches`,
    summary: "Ask a question again on a schedule: give `every` or `cron`. Each run tells only what changed.",
    body: watchRequestSchema,
    replies: { 201: watchReply },
    async handle(call) {
      const [name, wanted] = [nameOf(call), checkedWatch(await call.body())];
      await call.temporal.ping();
      // A schedule that is refused takes the row back with it.
      const watch = await call.database.transaction(async (sql) => {
        const { id } = await lockConversation(sql, name);
        if ((await listWatches(sql, id)).length >= MOST_WATCHES) {
          throw new HttpProblem(429, `This conversation has ${MOST_WATCHES} watches already. Delete one.`);
        }
        const stored = await addWatch(sql, id, wanted);
        return present(sql, stored, await scheduleOrRefuse(call, stored));
      });
      call.response.status(201).json(watch);
    },
  }),

  route({
    operation: "listWatches",
    method: "get",
    path: `${CONVERSATION}/watches`,
    summary: "The conversation's watches.",
    replies: { 200: { description: "The watches.", schema: z.object({ watches: z.array(watchSchema) }) } },
    async handle(call) {
      const stored = await listWatches(call.database, (await conversationOf(call)).id);
      call.response.json({ watches: await Promise.all(stored.map((watch) => current(call, watch))) });
    },
  }),

  pauseRoute("pause", "Stop a watch's scheduled runs."),
  pauseRoute("resume", "Take a paused watch's runs up again."),

  route({
    operation: "runWatch",
    method: "post",
    path: `${WATCH}/run`,
    summary: "Run a watch now, unless its last run is still open. `lastRun.turnId` is the run's turn.",
    replies: { 202: watchReply },
    async handle(call) {
      const watch = await watchOf(call);
      const nextRuns = await syncSchedule(call.temporal, watch);
      await runWatch(call, watch.key, watch.id);
      call.response.status(202).json(await present(call.database, watch, nextRuns));
    },
  }),

  route({
    operation: "deleteWatch",
    method: "delete",
    path: WATCH,
    summary: "Remove a watch. Its past runs stay.",
    replies: { 204: { description: "It is gone." } },
    async handle(call) {
      const { key, id } = await watchOf(call);
      await deleteSchedule(call.temporal, key, id);
      await deleteWatch(call.database, id);
      call.response.status(204).end();
    },
  }),
];

function pauseRoute(action: "pause" | "resume", summary: string): Route {
  return {
    operation: `${action}Watch`,
    method: "post",
    path: `${WATCH}/${action}`,
    summary,
    replies: { 200: watchReply },
    async handle(call) {
      const watch = { ...(await watchOf(call)), paused: action === "pause" };
      await call.temporal.ping();
      await setPaused(call.database, watch.id, watch.paused);
      call.response.json(await current(call, watch));
    },
  };
}

async function watchOf(call: Call): Promise<StoredWatch> {
  const { key } = await conversationOf(call);
  return itemOf(call, { kind: "watch" }, (id) => findWatch(call.database, key, id));
}

async function current({ database, temporal }: Call, watch: StoredWatch): Promise<Watch> {
  return present(database, watch, await syncSchedule(temporal, watch));
}

async function present(sql: Sql, watch: StoredWatch, [next]: Date[]): Promise<Watch> {
  const { id, question, every, cron, timeZone, paused, createdAt } = watch;
  const nextRunAt = next && !paused ? next.toISOString() : null;
  const lastRun = await lastRunOf(sql, id);
  return {
    id,
    question,
    every,
    cron,
    timeZone,
    paused,
    nextRunAt,
    lastRun,
    createdAt: createdAt.toISOString(),
  };
}

import { z } from "zod";
import { eventDataSchemas } from "../../lib/contract/events.js";
import { eventsAfter } from "../../lib/store/turns/events.js";
import { findTurn } from "../../lib/store/turns/read.js";
import { parse } from "../http/parse.js";
import { route } from "../http/route.js";
import { CONVERSATION, turnOf } from "./lookup.js";

const KEEP_ALIVE_MS = 10_000;

const lastIdSchema = z.coerce
  .number({ error: "must be an event's id" })
  .int()
  .min(0)
  .max(2_147_483_647)
  .default(0);

const eventSchema = z
  .union(
    Object.entries(eventDataSchemas).map(([name, data]) =>
      z.object({ id: z.string(), event: z.literal(name), data }),
    ),
  )
  .meta({ id: "TurnEvent", description: "One server-sent event. Its `data` line holds JSON." });

export const eventsRoute = route({
  operation: "followTurn",
  method: "get",
  path: `${CONVERSATION}/turns/{id}/events`,
  summary: "A turn's events, from its start or from `Last-Event-ID`. Leaving does not cancel the turn.",
  streams: true,
  headers: { "Last-Event-ID": lastIdSchema },
  replies: {
    200: {
      description: "Server-sent events, ending with `end`.",
      schema: eventSchema,
      types: ["text/event-stream"],
    },
    204: { description: "The turn has ended, and no event is left." },
  },
  async handle(call) {
    const { database, wakeups, request, response, signal } = call;
    const { conversation, turn } = await turnOf(call);
    let lastId = parse(lastIdSchema, request.headers["last-event-id"], "Last-Event-ID");
    // 204 is what stops a browser's EventSource from reconnecting for ever.
    if (turn.endedAt && (await eventsAfter(database, turn.id, lastId))?.events.length === 0) {
      return response.status(204).end();
    }

    response.writeHead(200, {
      "content-type": "text/event-stream; charset=utf-8",
      "cache-control": "no-cache, no-store, no-transform",
      "x-accel-buffering": "no",
    });
    if (request.method === "HEAD") return response.end();
    response.flushHeaders();
    const keepAlive = setInterval(() => response.write(": keep-alive\n\n"), KEEP_ALIVE_MS);
    try {
      for await (const _ of wakeups.changes(turn.id, signal)) {
        const news = await eventsAfter(database, turn.id, lastId);
        for (const { id, event, data } of news?.events ?? []) {
          const payload = event === "end" ? await findTurn(database, conversation.id, turn.id) : data;
          if (payload) response.write(`id: ${id}\nevent: ${event}\ndata: ${JSON.stringify(payload)}\n\n`);
          lastId = id;
        }
        if (!news || news.ended) break;
      }
    } finally {
      clearInterval(keepAlive);
    }
    return response.end();
  },
});

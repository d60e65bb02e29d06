import { z } from "zod";
import { turnPageSchema, turnSchema } from "../../lib/contract/turn.js";
import { endTurn } from "../../lib/store/turns/end.js";
import { findTurn, listTurns } from "../../lib/store/turns/read.js";
import { stopTurn } from "../../lib/temporal/start.js";
import { limitField } from "../http/parse.js";
import { type Route, route } from "../http/route.js";
import { CONVERSATION, conversationOf, turnOf } from "./lookup.js";

const LAST_NUMBER = 2_147_483_647;
const turnNumber = z.coerce.number().int().min(0).max(LAST_NUMBER);

export const turnRoutes: Route[] = [
  route({
    operation: "listTurns",
    method: "get",
    path: `${CONVERSATION}/turns`,
    summary: "The conversation's turns, oldest first.",
    query: z.object({
      limit: limitField(50, 1_000),
      after: turnNumber.optional().describe("Turns after this number."),
      before: z
        .union([z.literal("end"), turnNumber], { error: "must be a turn's number, or `end`" })
        .optional()
        .describe("The last turns before this number; `end` gives the latest."),
    }),
    replies: { 200: { description: "A page of turns.", schema: turnPageSchema } },
    async handle(call) {
      const { before, ...page } = call.query;
      const { id } = await conversationOf(call);
      call.response.json(
        await listTurns(call.database, id, { ...page, before: before === "end" ? LAST_NUMBER : before }),
      );
    },
  }),

  route({
    operation: "getTurn",
    method: "get",
    path: `${CONVERSATION}/turns/{id}`,
    summary: "One turn, as far as it has come.",
    replies: { 200: { description: "The turn.", schema: turnSchema } },
    handle: async (call) => call.response.json((await turnOf(call)).turn),
  }),

  route({
    operation: "cancelTurn",
    method: "post",
    path: `${CONVERSATION}/turns/{id}/cancel`,
    summary: "Stop a queued or running turn. One that has ended stays as it is.",
    replies: { 202: { description: "The turn, now ended.", schema: turnSchema } },
    async handle(call) {
      const { database, temporal, metrics, log } = call;
      const { conversation, turn } = await turnOf(call);
      // Temporal first, so that it lists the workflow as cancelled. One that is not told stops at its next write.
      if (!turn.endedAt) {
        await stopTurn(temporal, conversation.key, turn.number).catch((error: unknown) =>
          log.warn({ error }, "A cancelled turn's workflow was not told"),
        );
      }
      const seconds = await database.transaction((sql) => endTurn(sql, turn.id, { status: "cancelled" }));
      if (seconds !== null) metrics.turnEnded("cancelled", seconds, null);
      call.response.status(202).json((await findTurn(database, conversation.id, turn.id)) ?? turn);
    },
  }),
];

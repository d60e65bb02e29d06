import { z } from "zod";
import { newWebhookSchema, webhookRequestSchema, webhookSchema } from "../../lib/contract/webhook.js";
import { refusalOf } from "../../lib/documents/addresses/guard.js";
import { lockConversation } from "../../lib/store/conversations.js";
import { addWebhook, deleteWebhook, listWebhooks } from "../../lib/store/webhooks.js";
import { HttpProblem } from "../http/problem.js";
import { type Route, route } from "../http/route.js";
import { CONVERSATION, conversationOf, itemOf, nameOf } from "./lookup.js";

const MOST_WEBHOOKS = 10;

export const webhookRoutes: Route[] = [
  route({
    operation: "addWebhook",
    method: "post",
    path: `${CONVERSATION}/webhooks`,
    summary: "Have ended turns, and watches' news, signed and sent to an address. Creates the conversation.",
    body: webhookRequestSchema,
    replies: { 201: { description: "The webhook, with its secret.", schema: newWebhookSchema } },
    async handle(call) {
      const [name, { url }] = [nameOf(call), await call.body()];
      const refusal = await refusalOf(new URL(url), call.settings.FETCH_ALLOW_HOSTS);
      if (refusal) throw new HttpProblem(422, refusal.message);
      const webhook = await call.database.transaction(async (sql) => {
        const { id } = await lockConversation(sql, name);
        if ((await listWebhooks(sql, id)).length >= MOST_WEBHOOKS)
          throw new HttpProblem(429, `This conversation has ${MOST_WEBHOOKS} webhooks already. Delete one.`);
        return addWebhook(sql, id, url);
      });
      call.response.status(201).json(webhook);
    },
  }),

  route({
    operation: "listWebhooks",
    method: "get",
    path: `${CONVERSATION}/webhooks`,
    summary: "The conversation's webhooks, each with how its last attempt went.",
    replies: {
      200: { description: "The webhooks.", schema: z.object({ webhooks: z.array(webhookSchema) }) },
    },
    handle: async (call) =>
      call.response.json({ webhooks: await listWebhooks(call.database, (await conversationOf(call)).id) }),
  }),

  route({
    operation: "deleteWebhook",
    method: "delete",
    path: `${CONVERSATION}/webhooks/{id}`,
    summary: "Remove a webhook, with any deliveries that are still being tried.",
    replies: { 204: { description: "It is gone." } },
    async handle(call) {
      const conversation = await conversationOf(call);
      await itemOf(call, { kind: "webhook" }, (id) => deleteWebhook(call.database, conversation.id, id));
      call.response.status(204).end();
    },
  }),
];

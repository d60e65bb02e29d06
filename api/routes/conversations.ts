import { z } from "zod";
import { limitsOf } from "../../lib/config/settings.js";
import {
  type Conversation,
  conversationSchema,
  topicPageSchema,
  userPageSchema,
} from "../../lib/contract/conversation.js";
import { conversationKey, slugOf } from "../../lib/contract/names.js";
import { defaultsRequestSchema, nameSchema, searchOptionsSchema } from "../../lib/contract/requests.js";
import { userUsageSchema } from "../../lib/contract/usage.js";
import {
  listTopics,
  listUsers,
  loadSnapshot,
  lockConversation,
  setDefaults,
} from "../../lib/store/conversations.js";
import { beginDeletion } from "../../lib/store/deletion.js";
import { withoutOutdated } from "../../lib/store/turns/outdated.js";
import { usageOfUser } from "../../lib/store/usage.js";
import { workerReports } from "../../lib/store/workers.js";
import { inspectConversation } from "../../lib/temporal/inspect.js";
import { removeConversation } from "../../lib/temporal/remove.js";
import { storableText } from "../../lib/text/characters.js";
import { limitField, parse } from "../http/parse.js";
import { HttpProblem } from "../http/problem.js";
import { type Call, type Route, route } from "../http/route.js";
import { CONVERSATION, conversationOf, nameOf } from "./lookup.js";

const pageQuery = z.object({
  limit: limitField(100, 1_000),
  after: z.string().overwrite(storableText).optional(),
});

export const conversationRoutes: Route[] = [
  route({
    operation: "listUsers",
    method: "get",
    path: "/v1/users",
    summary: "The users who have conversations. A user's token sees only that user.",
    query: pageQuery,
    replies: { 200: { description: "A page of users.", schema: userPageSchema } },
    handle: async ({ database, query, caller, response }) =>
      response.json(await listUsers(database, query, caller.user && slugOf(caller.user))),
  }),

  route({
    operation: "listTopics",
    method: "get",
    path: "/v1/users/{user}/topics",
    summary: "A user's topics, by name.",
    query: pageQuery,
    replies: { 200: { description: "A page of topics.", schema: topicPageSchema } },
    handle: async ({ database, query, request, response }) =>
      response.json(await listTopics(database, parse(nameSchema, request.params.user, "user"), query)),
  }),

  route({
    operation: "getUsage",
    method: "get",
    path: "/v1/users/{user}/usage",
    summary: "What a user has spent today and this month, what they store, and their quotas.",
    replies: { 200: { description: "The usage.", schema: userUsageSchema } },
    async handle({ database, settings, request, response }) {
      const user = slugOf(parse(nameSchema, request.params.user, "user"));
      const { mostQueued, ...quotas } = limitsOf(settings);
      response.json(await usageOfUser(database, user, quotas));
    },
  }),

  route({
    operation: "getConversation",
    method: "get",
    path: CONVERSATION,
    summary: "The conversation's state, from its workflow.",
    replies: { 200: { description: "The state.", schema: conversationSchema } },
    handle: async (call) => call.response.json(await conversationState(call)),
  }),

  route({
    operation: "setDefaults",
    method: "put",
    path: `${CONVERSATION}/defaults`,
    summary: "Set the scope, domains and recency of questions that name none. Creates the conversation.",
    body: defaultsRequestSchema,
    replies: { 200: { description: "The defaults.", schema: searchOptionsSchema } },
    async handle(call) {
      const [name, defaults] = [nameOf(call), await call.body()];
      await call.database.transaction(async (sql) =>
        setDefaults(sql, (await lockConversation(sql, name)).id, defaults),
      );
      call.response.json(defaults);
    },
  }),

  route({
    operation: "deleteConversation",
    method: "delete",
    path: CONVERSATION,
    summary: "Remove the conversation: its workflows, their histories, and all that it stored.",
    replies: { 204: { description: "It is gone." } },
    async handle(call) {
      const { database, temporal, response } = call;
      const key = conversationKey(nameOf(call));
      // With Temporal down, refuse before anything is hidden.
      await temporal.ping();
      const doomed = await beginDeletion(database, key);
      if (!doomed) throw new HttpProblem(404, `There is no conversation ${key}.`);
      await removeConversation(temporal, database, doomed);
      response.status(204).end();
    },
  }),
];

async function conversationState(call: Call): Promise<Conversation> {
  const { database, temporal } = call;
  const { key, user, topic, defaults } = await conversationOf(call);
  const [archive, { workers }] = await Promise.all([loadSnapshot(database, key), workerReports(database)]);
  if (!archive) throw new HttpProblem(404, `There is no conversation ${key}.`);
  const runningTurn = archive.queue[0]?.number;
  const noOlderThan = workers > 0 ? archive : undefined;
  const { snapshot, stuck } = await inspectConversation(temporal, key, { runningTurn, noOlderThan });

  const { memory: held, lastTurn, queue: waiting } = snapshot ?? archive;
  const memory = await withoutOutdated(database, archive.conversationId, held);
  // A turn that was cancelled while it waited stays in the workflow's queue until its place comes.
  const queue = waiting.filter(
    ({ number }) => number > archive.lastTurn || archive.queue.some((open) => open.number === number),
  );
  const noWorker = workers === 0 ? "No worker is running. Questions wait until one is." : null;
  return {
    id: key,
    user,
    topic,
    summary: memory.summary,
    turnCount: lastTurn - queue.length,
    pending: queue.map(({ turnId, number, question }) => ({ id: turnId, number, question })),
    validations: memory.validations,
    gaps: memory.gaps,
    defaults,
    answeredBy: snapshot ? "workflow" : "archive",
    health: stuck ? "stuck" : noWorker ? "no-worker" : "ok",
    healthDetail: stuck ?? noWorker,
    workflowUrl: temporal.workflowUrl(key),
  };
}

import { randomUUID } from "node:crypto";
import { ApplicationFailure, WorkflowFailedError } from "@temporalio/client";
import { limitsOf } from "../../lib/config/settings.js";
import {
  checkRequestSchema,
  checkResultSchema,
  topicCheckRequestSchema,
  topicCheckResultSchema,
} from "../../lib/contract/checks.js";
import { slugOf } from "../../lib/contract/names.js";
import { addCheck, type StoredCheck, takeCheck } from "../../lib/store/checks.js";
import { listDocuments } from "../../lib/store/documents.js";
import { requireTokens } from "../../lib/store/usage.js";
import { workerReports } from "../../lib/store/workers.js";
import { runCheck } from "../../lib/temporal/start.js";
import { HttpProblem, unavailable } from "../http/problem.js";
import { type Call, type Route, route } from "../http/route.js";
import { CONVERSATION, conversationOf } from "./lookup.js";

export const checkRoutes: Route[] = [
  route({
    operation: "check",
    method: "post",
    path: "/v1/checks",
    summary: "The validator alone: any claims, or the claims of a whole text, against any evidence.",
    body: checkRequestSchema,
    replies: { 200: { description: "A verdict for each claim.", schema: checkResultSchema } },
    handle: async (call) => check(call, await call.body(), call.caller.user),
  }),

  route({
    operation: "checkAgainstDocuments",
    method: "post",
    path: `${CONVERSATION}/checks`,
    summary: "Find the claims of a whole text, and check them against the conversation's documents.",
    body: topicCheckRequestSchema,
    replies: {
      200: {
        description: "A verdict for each claim, and the passages quoted.",
        schema: topicCheckResultSchema,
      },
    },
    async handle(call) {
      const [{ text }, { id, user }] = [await call.body(), await conversationOf(call)];
      const documents = await listDocuments(call.database, id);
      const pending = documents.find(({ status }) => status === "pending");
      if (pending)
        throw new HttpProblem(409, `${pending.name} is still being read. Check again when it is ready.`);
      if (!documents.some(({ status }) => status === "ready"))
        throw new HttpProblem(409, "This conversation has no document to check against. Add one.");
      await check(call, { text, conversationId: id }, user);
    },
  }),
];

async function check(
  { database, temporal, response, signal, settings }: Call,
  request: StoredCheck,
  payer: string | null,
): Promise<void> {
  const user = payer && slugOf(payer);
  if (user) await requireTokens(database, user, limitsOf(settings));
  if ((await workerReports(database)).workers === 0) throw unavailable("No worker is running. Start one.");
  const id = randomUUID();
  await addCheck(database, id, request, user);
  try {
    await runCheck(temporal, id, signal);
  } catch (error) {
    await takeCheck(database, id);
    if (!(error instanceof WorkflowFailedError)) throw error;
    const cause = error.cause?.cause;
    if (!(cause instanceof ApplicationFailure))
      throw new HttpProblem(424, "The check failed. It took too long.");
    // Not 502, which clients take for a server that is away and worth asking again.
    throw new HttpProblem(cause.type === "TooManyClaims" ? 422 : 424, `The check failed. ${cause.message}`);
  }
  response.json(await takeCheck(database, id));
}

import { z } from "zod";
import { recordingProblem } from "../../lib/audio/recording.js";
import { limitsOf } from "../../lib/config/settings.js";
import { LIMITS } from "../../lib/contract/limits.js";
import { conversationKey, conversationPath } from "../../lib/contract/names.js";
import {
  type AskRequest,
  askRequestSchema,
  briefingRequestSchema,
  planRequestSchema,
  searchOptionsSchema,
} from "../../lib/contract/requests.js";
import { type Turn, turnSchema } from "../../lib/contract/turn.js";
import { hasEnded, type TurnStatus } from "../../lib/contract/turn-status.js";
import type { Question } from "../../lib/conversation/messages.js";
import type { Sql } from "../../lib/store/database.js";
import { acceptTurn, type NewTurn, newTurnOf } from "../../lib/store/turns/accept.js";
import { approveOutline } from "../../lib/store/turns/outline.js";
import { loadTurnFacts } from "../../lib/store/turns/progress.js";
import { findTurn } from "../../lib/store/turns/read.js";
import { acceptRetry } from "../../lib/store/turns/retry.js";
import { workerReports } from "../../lib/store/workers.js";
import { letSignalsIn } from "../../lib/temporal/inspect.js";
import { signalApproval, signalQuestion } from "../../lib/temporal/start.js";
import { parse, readUpload } from "../http/parse.js";
import { HttpProblem } from "../http/problem.js";
import { type Call, type Route, route } from "../http/route.js";
import { orLeaveToSweep, waitField, waitUntil } from "../http/waiting.js";
import { CONVERSATION, conversationOf, nameOf, turnOf } from "./lookup.js";

const RECORDING_TYPES = ["audio/*", "video/webm", "application/octet-stream", "multipart/form-data"];

const { scope, recency, includeDomains, excludeDomains } = searchOptionsSchema.shape;
const asList = (value: unknown): unknown => (typeof value === "string" ? [value] : value);
// A recording has no JSON to carry its options, so the query does.
const querySchema = z.strictObject({
  wait: waitField,
  depth: askRequestSchema.shape.depth,
  approvePlan: z.stringbool().optional(),
  scope,
  recency,
  includeDomains: z.preprocess(asList, includeDomains).optional(),
  excludeDomains: z.preprocess(asList, excludeDomains).optional(),
});
type AskCall = Call<z.infer<typeof querySchema>, AskRequest>;

const keySchema = z.string().min(1).max(LIMITS.idempotencyKeyCharacters).optional();

const KEY_HEADER = { "Idempotency-Key": keySchema.describe("The same key gives the same turn.") };
const REPLIES = {
  200: { description: "With `wait`: the ended turn.", schema: turnSchema },
  202: { description: "Accepted: it will be answered exactly once.", schema: turnSchema },
};

export const askRoutes: Route[] = [
  route({
    operation: "ask",
    method: "post",
    path: `${CONVERSATION}/turns`,
    summary: "Ask a question, typed or recorded. One that arrives mid-turn is queued.",
    query: querySchema,
    headers: KEY_HEADER,
    body: askRequestSchema,
    upload: RECORDING_TYPES,
    replies: REPLIES,
    async handle(call) {
      const [name, idempotencyKey] = [nameOf(call), keyOf(call)];
      const asked = { ...(await readQuestion(call)), idempotencyKey };
      await queueTurn(call, (sql) => acceptTurn(sql, name, asked, limitsOf(call.settings)));
    },
  }),

  route({
    operation: "brief",
    method: "post",
    path: `${CONVERSATION}/briefings`,
    summary:
      "Turn the documents and validated findings into an episode in two voices. It queues like a question.",
    query: z.object({ wait: waitField }),
    headers: KEY_HEADER,
    body: briefingRequestSchema,
    replies: REPLIES,
    async handle(call) {
      const { focus, minutes } = await call.body();
      const { topic } = await conversationOf(call);
      const question = `Briefing: ${focus ?? topic}`;
      const asked = {
        question,
        options: {},
        briefing: { topic, focus, minutes },
        idempotencyKey: keyOf(call),
      };
      await queueTurn(call, (sql) => acceptTurn(sql, nameOf(call), asked, limitsOf(call.settings)));
    },
  }),

  route({
    operation: "retryTurn",
    method: "post",
    path: `${CONVERSATION}/turns/{id}/retry`,
    summary:
      "Run a failed or cancelled turn again, as a new turn. If one has done so or is doing so, it is returned.",
    query: z.object({ wait: waitField }),
    headers: KEY_HEADER,
    replies: REPLIES,
    async handle(call) {
      const retry = { turnId: (await turnOf(call)).turn.id, idempotencyKey: keyOf(call) };
      await queueTurn(call, async (sql) => (await acceptRetry(sql, retry, limitsOf(call.settings))).question);
    },
  }),

  route({
    operation: "approvePlan",
    method: "post",
    path: `${CONVERSATION}/turns/{id}/plan`,
    summary: "Approve a waiting report's outline, as it is or edited.",
    query: z.object({ wait: waitField }),
    body: planRequestSchema,
    replies: REPLIES,
    async handle(call) {
      const { conversation, turn } = await turnOf(call);
      const { outline } = await call.body();
      const approved = await call.database.transaction(async (sql) => {
        if (await approveOutline(sql, turn.id, outline)) return findTurn(sql, conversation.id, turn.id);
        throw new HttpProblem(
          409,
          `Only a report that is waiting has an outline to approve. This turn is ${turn.status}.`,
        );
      });
      await orLeaveToSweep(call, signalApproval(call.temporal, conversation.key, turn.number));
      await respond(call, { conversationId: conversation.id, turnId: turn.id }, approved);
    },
  }),
];

function needsNoWait(status: TurnStatus): boolean {
  return hasEnded(status) || status === "waiting";
}

function keyOf({ request }: Call): string | undefined {
  return parse(keySchema, request.headers["idempotency-key"], "Idempotency-Key");
}

/** Commits before it signals, so that a question is accepted while Temporal is down. */
async function queueTurn(
  call: Call<{ wait?: boolean }>,
  accept: (sql: Sql) => Promise<Question>,
): Promise<void> {
  const { database, temporal } = call;
  const key = conversationKey(nameOf(call));
  await letSignalsIn(temporal, key);
  const { question, accepted } = await database.transaction(async (sql) => {
    const question = await accept(sql);
    return { question, accepted: await findTurn(sql, question.conversationId, question.turnId) };
  });
  if (!accepted?.endedAt) await orLeaveToSweep(call, signalQuestion(temporal, key, question));
  await respond(call, question, accepted);
}

async function respond(
  call: Call<{ wait?: boolean }>,
  { conversationId, turnId }: Pick<Question, "conversationId" | "turnId">,
  accepted: Turn | null,
): Promise<void> {
  const { database, response, query } = call;
  response.location(`${conversationPath(nameOf(call))}/turns/${turnId}`);
  if (!query.wait) return void response.status(202).json(accepted);
  await waitUntil(call, turnId, async () =>
    needsNoWait((await loadTurnFacts(database, turnId))?.status ?? "cancelled"),
  );
  const turn = await findTurn(database, conversationId, turnId).catch(() => accepted);
  if (!turn)
    throw new HttpProblem(404, "The conversation was deleted while its question was being answered.");
  response.status(hasEnded(turn.status) ? 200 : 202).json(turn);
}

async function readQuestion(call: AskCall): Promise<NewTurn> {
  const { wait, ...fromQuery } = call.query;
  if (call.request.is(RECORDING_TYPES)) {
    return { ...newTurnOf({ ...fromQuery, question: "" }), recording: await readRecording(call) };
  }
  return newTurnOf({ ...fromQuery, ...(await call.body()) });
}

async function readRecording({ request, response, database }: AskCall): Promise<Buffer> {
  const { bytes } = await readUpload(request, response, LIMITS.recordingBytes);
  const problem = await recordingProblem(bytes);
  if (problem) throw new HttpProblem(422, problem);
  const transcription = (await workerReports(database)).providers?.transcription;
  if (transcription?.name === "none") {
    throw new HttpProblem(
      422,
      `${transcription.detail} ${transcription.hint ?? "Set TRANSCRIPTION_PROVIDER."}`,
    );
  }
  return bytes;
}

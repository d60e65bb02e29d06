import { z } from "zod";
import { recordingProblem } from "../../lib/audio/recording.js";
import { LIMITS } from "../../lib/contract/limits.js";
import { conversationKey, conversationPath } from "../../lib/contract/names.js";
import { type AskRequest, askRequestSchema, searchOptionsSchema } from "../../lib/contract/requests.js";
import { turnSchema } from "../../lib/contract/turn.js";
import { hasEnded } from "../../lib/contract/turn-status.js";
import type { Question } from "../../lib/conversation/messages.js";
import type { Sql } from "../../lib/store/database.js";
import { acceptTurn, type NewTurn } from "../../lib/store/turns/accept.js";
import { loadTurnFacts } from "../../lib/store/turns/progress.js";
import { findTurn } from "../../lib/store/turns/read.js";
import { acceptRetry } from "../../lib/store/turns/retry.js";
import { workerReports } from "../../lib/store/workers.js";
import { letSignalsIn } from "../../lib/temporal/inspect.js";
import { signalQuestion } from "../../lib/temporal/start.js";
import { orLeaveToSweep } from "../http/after-commit.js";
import { parse, readUpload } from "../http/parse.js";
import { HttpProblem } from "../http/problem.js";
import { type Call, type Route, route } from "../http/route.js";
import { waitField, waitUntil } from "../http/waiting.js";
import { CONVERSATION, nameOf, turnOf } from "./lookup.js";

const RECORDING_TYPES = ["audio/*", "video/webm", "application/octet-stream", "multipart/form-data"];

const { scope, recency, includeDomains, excludeDomains } = searchOptionsSchema.shape;
const asList = (value: unknown): unknown => (typeof value === "string" ? [value] : value);
// A recording has no JSON to carry its options, so the query does.
const querySchema = z.strictObject({
  wait: waitField,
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
      await queueTurn(call, (sql) => acceptTurn(sql, name, asked, call.settings.MAX_QUEUED_QUESTIONS));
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
      await queueTurn(
        call,
        async (sql) => (await acceptRetry(sql, retry, call.settings.MAX_QUEUED_QUESTIONS)).question,
      );
    },
  }),
];

function keyOf({ request }: Call): string | undefined {
  return parse(keySchema, request.headers["idempotency-key"], "Idempotency-Key");
}

/** Commits before it signals, so that a question is accepted while Temporal is down. */
async function queueTurn(
  call: Call<{ wait?: boolean }>,
  accept: (sql: Sql) => Promise<Question>,
): Promise<void> {
  const { database, temporal, response, query } = call;
  const name = nameOf(call);
  const key = conversationKey(name);
  await letSignalsIn(temporal, key);
  const { question, accepted } = await database.transaction(async (sql) => {
    const question = await accept(sql);
    return { question, accepted: await findTurn(sql, question.conversationId, question.turnId) };
  });
  const { conversationId, turnId } = question;
  if (!accepted?.endedAt) await orLeaveToSweep(call, signalQuestion(temporal, key, question));

  response.location(`${conversationPath(name)}/turns/${turnId}`);
  if (!query.wait) return void response.status(202).json(accepted);
  await waitUntil(call, turnId, async () =>
    hasEnded((await loadTurnFacts(database, turnId))?.status ?? "cancelled"),
  );
  const turn = await findTurn(database, conversationId, turnId).catch(() => accepted);
  if (!turn)
    throw new HttpProblem(404, "The conversation was deleted while its question was being answered.");
  response.status(hasEnded(turn.status) ? 200 : 202).json(turn);
}

async function readQuestion(call: AskCall): Promise<NewTurn> {
  const { wait, ...fromQuery } = call.query;
  if (call.request.is(RECORDING_TYPES)) {
    return { question: "", recording: await readRecording(call), options: fromQuery };
  }
  const { question, ...options } = await call.body();
  return { question, options: { ...fromQuery, ...options } };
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

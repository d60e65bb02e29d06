import { z } from "zod";
import { recordingProblem } from "../../lib/audio/recording.js";
import { LIMITS } from "../../lib/contract/limits.js";
import { conversationKey, conversationPath } from "../../lib/contract/names.js";
import { type AskRequest, askRequestSchema, searchOptionsSchema } from "../../lib/contract/requests.js";
import { turnSchema } from "../../lib/contract/turn.js";
import { hasEnded } from "../../lib/contract/turn-status.js";
import { acceptTurn, type NewTurn } from "../../lib/store/turns/accept.js";
import { turnFacts } from "../../lib/store/turns/progress.js";
import { findTurn } from "../../lib/store/turns/read.js";
import { workerReports } from "../../lib/store/workers.js";
import { signalQuestion } from "../../lib/temporal/start.js";
import { orLeaveToSweep } from "../http/after-commit.js";
import { parse, readUpload } from "../http/parse.js";
import { HttpProblem } from "../http/problem.js";
import { type Call, route } from "../http/route.js";
import { waitField, waitUntil } from "../http/waiting.js";
import { CONVERSATION, nameOf } from "./lookup.js";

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

export const askRoute = route({
  operation: "ask",
  method: "post",
  path: `${CONVERSATION}/turns`,
  summary: "Ask a question, typed or recorded. One that arrives mid-turn is queued.",
  query: querySchema,
  headers: { "Idempotency-Key": keySchema.describe("The same key gives the same turn.") },
  body: askRequestSchema,
  upload: RECORDING_TYPES,
  replies: {
    200: { description: "With `wait`: the ended turn.", schema: turnSchema },
    202: { description: "Accepted: it will be answered exactly once.", schema: turnSchema },
  },
  async handle(call) {
    const { database, temporal, settings, request, response, query } = call;
    const name = nameOf(call);
    const idempotencyKey = parse(keySchema, request.headers["idempotency-key"], "Idempotency-Key");
    const asked = { ...(await readQuestion(call)), idempotencyKey };

    const { question, accepted } = await database.transaction(async (sql) => {
      const question = await acceptTurn(sql, name, asked, settings.MAX_QUEUED_QUESTIONS);
      return { question, accepted: await findTurn(sql, question.conversationId, question.turnId) };
    });
    const { conversationId, turnId } = question;
    if (!accepted?.endedAt)
      await orLeaveToSweep(call, signalQuestion(temporal, conversationKey(name), question));

    response.location(`${conversationPath(name)}/turns/${turnId}`);
    if (!query.wait) return response.status(202).json(accepted);
    await waitUntil(call, turnId, async () =>
      hasEnded((await turnFacts(database, turnId))?.status ?? "cancelled"),
    );
    const turn = await findTurn(database, conversationId, turnId).catch(() => accepted);
    if (!turn)
      throw new HttpProblem(404, "The conversation was deleted while its question was being answered.");
    return response.status(hasEnded(turn.status) ? 200 : 202).json(turn);
  },
});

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

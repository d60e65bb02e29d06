import type { ReportOptions, SearchOptions } from "../../contract/requests.js";
import { canRetry, type TurnStatus } from "../../contract/turn-status.js";
import type { BriefingOrder, Question } from "../../conversation/messages.js";
import type { Sql } from "../database.js";
import { RefusedError } from "../refused.js";
import { acceptTurn, type Limits } from "./accept.js";

interface Asked {
  key: string;
  user: string;
  topic: string;
  conversationId: string;
  status: TurnStatus;
  question: string;
  recording: Buffer | null;
  options: SearchOptions;
  watchId: string | null;
  report: ReportOptions;
  briefing: BriefingOrder | null;
  /** The number of the turn that first asked it. */
  retryOf: number;
}

/**
 * Call it in a transaction. An ended turn never changes, so its question is asked again as a new turn.
 * If it has been already, and that turn is under way or done, that one is returned.
 */
export async function acceptRetry(
  sql: Sql,
  { turnId, idempotencyKey }: { turnId: string; idempotencyKey?: string },
  limits: Limits,
): Promise<{ key: string; question: Question }> {
  const [asked] = await sql.rows<Asked>(
    `SELECT key, user_name AS "user", topic_name AS topic, c.id AS "conversationId", status, question, recording,
       options, briefing, watch_id AS "watchId", coalesce(retry_of, number) AS "retryOf",
       json_strip_nulls(json_build_object('depth', depth, 'outline', outline, 'approvePlan', needs_approval)) AS report
     FROM turns t JOIN conversations c ON c.id = conversation_id WHERE t.id = $1 FOR NO KEY UPDATE OF c`,
    [turnId],
  );
  if (!asked) throw new RefusedError("conflict", "The turn's conversation has been deleted.");
  const { key, conversationId, status, question, recording, options, watchId, report, retryOf } = asked;
  if (!canRetry(status)) {
    throw new RefusedError(
      "conflict",
      `Only a failed or cancelled turn can be run again. This one is ${status}.`,
    );
  }
  if (!question && !recording) throw new RefusedError("conflict", "Its recording was not kept. Ask again.");

  const [begun] = await sql.rows<Question>(
    `SELECT conversation_id AS "conversationId", id AS "turnId", number, question FROM turns
     WHERE conversation_id = $1 AND retry_of = $2 AND status NOT IN ('failed', 'cancelled')`,
    [conversationId, retryOf],
  );
  const again = { question, recording: recording ?? undefined, watchId: watchId ?? undefined };
  const turn = { ...again, briefing: asked.briefing ?? undefined, options, report, retryOf, idempotencyKey };
  return { key, question: begun ?? (await acceptTurn(sql, asked, turn, limits)) };
}

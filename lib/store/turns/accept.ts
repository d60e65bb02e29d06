import { createHash } from "node:crypto";
import { type ConversationName, slugOf } from "../../contract/names.js";
import type { AskRequest, ReportOptions, SearchOptions } from "../../contract/requests.js";
import type { Turn } from "../../contract/turn.js";
import type { Quotas } from "../../contract/usage.js";
import type { BriefingOrder, Question } from "../../conversation/messages.js";
import { lockConversation, type StoredConversation } from "../conversations.js";
import { json, type Sql } from "../database.js";
import { RefusedError } from "../refused.js";
import { requireTokens } from "../usage.js";
import { appendEvent } from "./events.js";

export interface NewTurn {
  /** Empty for a recording. */
  question: string;
  recording?: Uint8Array;
  watchId?: string;
  options: SearchOptions;
  idempotencyKey?: string;
  report?: ReportOptions;
  briefing?: BriefingOrder;
  retryOf?: number;
  delivery?: Delivery;
}

/**
 * Tells a signal that is handled a second time, after a crash or a reset, from the same words sent again:
 * the workflow has not seen the turn that the first handling made.
 */
export interface Delivery {
  workflow: string;
  seenUpTo: number;
}

export interface Limits extends Quotas {
  mostQueued: number;
}

export function newTurnOf({ question, depth, approvePlan, outline, ...options }: AskRequest): NewTurn {
  return { question, options, report: { depth, approvePlan, outline } };
}

/** Call it in a transaction: that commit is the promise that the question will be answered. */
export async function acceptTurn(
  sql: Sql,
  name: ConversationName,
  turn: NewTurn,
  { mostQueued, ...quotas }: Limits,
): Promise<Question> {
  const conversation = await lockConversation(sql, name);
  const repeated = await findRepeat(sql, conversation.id, turn);
  if (repeated) return repeated;

  await requireTokens(sql, slugOf(name.user), quotas);
  const [open] = await sql.rows<{ count: number; waiting: number | null }>(
    `SELECT count(*)::int, min(number) FILTER (WHERE status = 'waiting') AS waiting
     FROM turns WHERE conversation_id = $1 AND ended_at IS NULL`,
    [conversation.id],
  );
  if ((open?.count ?? 0) >= mostQueued) {
    const message = `This conversation already has ${mostQueued} questions waiting. Let some end, or cancel them.`;
    throw new RefusedError("too-many", message);
  }
  const accepted = await insertTurn(sql, conversation, turn);
  const message = open?.waiting
    ? `Waiting until the outline of turn ${open.waiting} is approved or cancelled`
    : "Waiting to start";
  await appendEvent(sql, accepted.turnId, "status", { status: "queued", message });
  return accepted;
}

async function findRepeat(sql: Sql, conversationId: string, turn: NewTurn): Promise<Question | null> {
  const { idempotencyKey, delivery } = turn;
  if (idempotencyKey === undefined && !delivery) return null;
  const [row] = await sql.rows<Omit<Question, "conversationId"> & { hash: string }>(
    `SELECT id AS "turnId", number, question, request_hash AS hash FROM turns
     WHERE conversation_id = $1 AND (idempotency_key = $2
       OR $2 IS NULL AND signalled_to = $3 AND number > $4 AND request_hash = $5)
     ORDER BY number LIMIT 1`,
    [conversationId, idempotencyKey, delivery?.workflow, delivery?.seenUpTo, hashOf(turn)],
  );
  if (!row) return null;
  const { hash, ...question } = row;
  if (hash !== hashOf(turn)) {
    throw new RefusedError("mismatch", "This Idempotency-Key was used for another question. Send a new key.");
  }
  return { conversationId, ...question };
}

async function insertTurn(sql: Sql, conversation: StoredConversation, turn: NewTurn): Promise<Question> {
  const number = conversation.lastTurn + 1;
  const turnId = crypto.randomUUID();
  await sql.rows(
    `WITH counted AS (UPDATE conversations SET last_turn = $3 WHERE id = $2)
     INSERT INTO turns (id, conversation_id, number, idempotency_key, request_hash, question, recording,
       asked_by, watch_id, options, retry_of, signalled_to, depth, outline, needs_approval, briefing)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16)`,
    [
      turnId,
      conversation.id,
      number,
      turn.idempotencyKey,
      hashOf(turn),
      turn.question,
      turn.recording,
      askedBy(turn),
      turn.watchId,
      json({ ...conversation.defaults, ...JSON.parse(json(turn.options)) }),
      turn.retryOf,
      turn.delivery?.workflow,
      turn.report?.depth ?? "quick",
      turn.report?.outline && json(turn.report.outline),
      turn.report?.depth === "deep" && turn.report.approvePlan === true,
      turn.briefing && json(turn.briefing),
    ],
  );
  return { conversationId: conversation.id, turnId, number, question: turn.question };
}

function askedBy({ recording, watchId, briefing }: NewTurn): Turn["askedBy"] {
  if (briefing) return "briefing";
  if (watchId) return "watch";
  return recording ? "voice" : "text";
}

function hashOf({ question, recording, options, report, briefing }: NewTurn): string {
  const { scope, includeDomains, excludeDomains, recency } = options;
  return createHash("sha256")
    .update(json([scope, includeDomains, excludeDomains, recency]))
    .update(recording ?? question)
    .update(report?.depth === "deep" ? json([report.approvePlan, report.outline]) : "")
    .update(briefing ? json([briefing.focus, briefing.minutes]) : "")
    .digest("hex");
}

export interface QuietTurn extends Question {
  key: string;
  /** Whether it is a report whose workflow may not have heard that its outline was approved. */
  isApproved: boolean;
}

/**
 * Each conversation's next open turn, if it has been quiet long enough that its signal may be lost
 * or its workflow gone. Claiming it restarts its clock, so two sweepers do not both signal.
 */
export function claimQuietTurns(sql: Sql): Promise<QuietTurn[]> {
  return sql.rows(
    `UPDATE turns t SET signalled_at = now() FROM conversations c
     WHERE c.id = t.conversation_id AND c.deleting_since IS NULL AND t.id IN (
       SELECT id FROM turns
       WHERE id IN (SELECT DISTINCT ON (conversation_id) id FROM turns WHERE ended_at IS NULL
                    ORDER BY conversation_id, number)
         AND status <> 'waiting' AND signalled_at < now() - CASE status WHEN 'queued' THEN interval '5 s' ELSE interval '20 s' END
       ORDER BY signalled_at LIMIT 50 FOR NO KEY UPDATE SKIP LOCKED)
     RETURNING c.key, c.id AS "conversationId", t.id AS "turnId", t.number, t.question,
       t.depth = 'deep' AND t.status = 'queued' AND NOT t.needs_approval AS "isApproved"`,
  );
}

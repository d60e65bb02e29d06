import type { EventData } from "../../contract/events.js";
import type { Step } from "../../contract/turn.js";
import type { TurnStatus } from "../../contract/turn-status.js";
import type { OpenTurn } from "../../conversation/messages.js";
import type { Plan } from "../../conversation/plan.js";
import { sectionOf } from "../../conversation/sections.js";
import { json, type Sql } from "../database.js";
import { appendEvent } from "./events.js";

type Report = Omit<EventData<"status">, "status"> & { status?: TurnStatus };

export async function loadTurnFacts(
  sql: Sql,
  turnId: string,
): Promise<(OpenTurn & { status: TurnStatus }) | null> {
  const [row] = await sql.rows<OpenTurn & { status: TurnStatus }>(
    `SELECT id, conversation_id AS "conversationId", number, question, status, asked_by AS "askedBy", depth, options, briefing,
       to_char(created_at AT TIME ZONE 'UTC', 'YYYY-MM-DD') AS "askedOn"
     FROM turns WHERE id = $1`,
    [turnId],
  );
  return row ? { ...row, briefing: row.briefing ?? undefined } : null;
}

/** Tells listeners what is happening. Without a `status`, the turn keeps the one it has. */
export async function reportStatus(sql: Sql, turnId: string, { status, ...report }: Report): Promise<void> {
  if (sectionOf(report.round ?? 0) > 0) return;
  const [turn] = await sql.rows<{ status: TurnStatus }>(
    "UPDATE turns SET status = coalesce($2, status), signalled_at = now() WHERE id = $1 RETURNING status",
    [turnId, status],
  );
  if (turn) await appendEvent(sql, turnId, "status", { status: turn.status, ...report });
}

/** Like `reportStatus`, for a point that a turn reaches once, however often its step is repeated. */
export async function reportOnce(sql: Sql, turnId: string, report: Report): Promise<void> {
  const earlier = await sql.rows("SELECT FROM events WHERE turn_id = $1 AND name = 'status' AND data @> $2", [
    turnId,
    json(report),
  ]);
  if (earlier.length === 0) await reportStatus(sql, turnId, report);
}

const DOING = { search: "Searching", read: "Reading", calculate: "Calculating" };

/** Lists a step and tells listeners of it, unless the turn has taken it before. */
export async function reportStep(sql: Sql, turnId: string, step: Step): Promise<void> {
  const added = await sql.rows(
    "UPDATE turns SET steps = steps || $2 WHERE id = $1 AND NOT steps @> $2 RETURNING id",
    [turnId, json([step])],
  );
  if (added.length > 0)
    await reportStatus(sql, turnId, { message: `${DOING[step.kind]} ${step.detail}`, step });
}

export async function savePlan(sql: Sql, turnId: string, { standalone, language }: Plan): Promise<void> {
  await sql.rows("UPDATE turns SET standalone = $2, language = $3 WHERE id = $1", [
    turnId,
    standalone,
    language,
  ]);
}

export function addQueries(sql: Sql, turnId: string, queries: readonly string[]): Promise<void> {
  return addDistinct(sql, turnId, "queries", queries);
}

export function addWarnings(sql: Sql, turnId: string, warnings: readonly string[]): Promise<void> {
  return addDistinct(sql, turnId, "warnings", warnings);
}

async function addDistinct(
  sql: Sql,
  turnId: string,
  column: "queries" | "warnings",
  texts: readonly string[],
): Promise<void> {
  if (texts.length === 0) return;
  await sql.rows(
    `UPDATE turns SET ${column} = ${column} || (
       SELECT coalesce(jsonb_agg(text), '[]') FROM jsonb_array_elements_text($2) AS text WHERE NOT ${column} ? text)
     WHERE id = $1`,
    [turnId, json([...new Set(texts)])],
  );
}

/** Null once it has been transcribed. */
export async function loadRecording(sql: Sql, turnId: string): Promise<Uint8Array | null> {
  const [row] = await sql.rows<{ recording: Buffer | null }>("SELECT recording FROM turns WHERE id = $1", [
    turnId,
  ]);
  return row?.recording ?? null;
}

export async function saveTranscript(sql: Sql, turnId: string, question: string): Promise<void> {
  await sql.rows("UPDATE turns SET question = $2, recording = NULL WHERE id = $1", [turnId, question]);
}

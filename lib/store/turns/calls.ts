import type { Usage } from "../../contract/turn.js";
import { json, type Sql } from "../database.js";
import { amountsOf, charging } from "../usage.js";

/** A report has a budget for each section, and one for the rest. A briefing has one more for every four minutes. */
const CALLS_A_BUDGET =
  "calls::float / (1 + coalesce(jsonb_array_length(outline), (briefing->>'minutes')::float / 4, 0))";

/** It reads `turn`, so that the turn's row is locked before the user's, as it is everywhere else. */
const OWNER_AFTER_TURN = `SELECT user_key FROM turns t JOIN conversations c ON c.id = conversation_id
  WHERE t.id = $1 AND (SELECT count(*) FROM turn) >= 0`;

/** What vendors answered for these keys. A key with no answer yet is absent. */
export async function storedResults<Result>(
  sql: Sql,
  turnId: string,
  keys: readonly string[],
): Promise<Map<string, Result>> {
  const rows = await sql.rows<{ key: string; result: Result }>(
    "SELECT key, result FROM calls WHERE turn_id = $1 AND key = ANY($2)",
    [turnId, keys],
  );
  return new Map(rows.map(({ key, result }) => [key, result]));
}

/** Counts a call against the turn's budget, unless its answer is stored already. */
export async function takeCall<Result>(
  sql: Sql,
  { turnId, key }: { turnId: string; key: string },
  budget: number,
): Promise<{ stored: Result } | "taken" | "spent" | "ended"> {
  const [row] = await sql.rows<{ stored: Result | null; calls: number | null }>(
    `WITH stored AS (SELECT result FROM calls WHERE turn_id = $1 AND key = $2),
     counted AS (
       UPDATE turns SET calls = calls + 1
       WHERE id = $1 AND ended_at IS NULL AND NOT EXISTS (SELECT FROM stored) RETURNING ${CALLS_A_BUDGET} AS calls)
     SELECT (SELECT result FROM stored) AS stored, (SELECT calls FROM counted) AS calls`,
    [turnId, key],
  );
  if (row && row.stored !== null) return { stored: row.stored };
  if (!row?.calls) return "ended";
  return row.calls <= budget ? "taken" : "spent";
}

/** The first answer for a key stands. */
export async function storeResult(sql: Sql, turnId: string, key: string, result: unknown): Promise<void> {
  await sql.rows("INSERT INTO calls (turn_id, key, result) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING", [
    turnId,
    key,
    json(result),
  ]);
}

/**
 * Counts what a call used against its turn and its user, and stores any result, all in one statement.
 * False if the turn had ended: that never changes, but its user has still spent this.
 */
export async function recordCall(
  sql: Sql,
  turnId: string,
  usage: Partial<Usage>,
  answer?: { key: string; result: unknown },
): Promise<boolean> {
  const open = await sql.rows(
    `WITH turn AS (
       UPDATE turns SET input_tokens = input_tokens + $2, output_tokens = output_tokens + $3,
         searches = searches + $4, speech_characters = speech_characters + $5
       WHERE id = $1 AND ended_at IS NULL RETURNING id),
     stored AS (
       INSERT INTO calls (turn_id, key, result) SELECT id, $6, $7 FROM turn WHERE $6::text IS NOT NULL
       ON CONFLICT DO NOTHING),
     charged AS (${charging(OWNER_AFTER_TURN)})
     SELECT FROM turn`,
    [turnId, ...amountsOf(usage), answer?.key, answer && json(answer.result)],
  );
  return open.length > 0;
}

export async function callsMade(sql: Sql, turnId: string): Promise<number> {
  const [turn] = await sql.rows<{ calls: number }>(
    `SELECT ${CALLS_A_BUDGET} AS calls FROM turns WHERE id = $1`,
    [turnId],
  );
  return turn?.calls ?? 0;
}

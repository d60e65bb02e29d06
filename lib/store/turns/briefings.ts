import type { ScriptPart } from "../../answers/briefing/script.js";
import type { Source } from "../../contract/research.js";
import type { Claim } from "../../contract/validation.js";
import { json, type Sql } from "../database.js";

const MOST_ANSWERS = 40;

/** The conversation's validated answers that still stand, the latest to each question, newest first. */
export function validatedAnswers(
  sql: Sql,
  conversationId: string,
): Promise<{ number: number; question: string; language: string; claims: Claim[]; sources: Source[] }[]> {
  return sql.rows(
    `SELECT * FROM (
       SELECT DISTINCT ON (lower(standalone)) number, standalone AS question, language, validation->'claims' AS claims, sources
       FROM turns JOIN rounds ON turn_id = id AND round = kept_round
       WHERE conversation_id = $1 AND memory IS NOT NULL AND outdated_at IS NULL AND (validation->>'validated')::boolean
       ORDER BY lower(standalone), number DESC) latest
     ORDER BY number DESC LIMIT $2`,
    [conversationId, MOST_ANSWERS],
  );
}

export async function loadScript(sql: Sql, turnId: string): Promise<ScriptPart[]> {
  const [row] = await sql.rows<{ script: ScriptPart[] | null }>("SELECT script FROM turns WHERE id = $1", [
    turnId,
  ]);
  return row?.script ?? [];
}

/** False if the script has its part at `index` already. */
export async function appendToScript(
  sql: Sql,
  turnId: string,
  index: number,
  part: ScriptPart,
): Promise<boolean> {
  const added = await sql.rows(
    `UPDATE turns SET script = coalesce(script, '[]') || $3
     WHERE id = $1 AND coalesce(jsonb_array_length(script), 0) = $2 RETURNING id`,
    [turnId, index, json([part])],
  );
  return added.length > 0;
}

export function deliveredClips(sql: Sql, turnId: string): Promise<{ text: string; durationMs: number }[]> {
  return sql.rows(
    `SELECT text, duration_ms AS "durationMs" FROM clips WHERE turn_id = $1 AND position IS NOT NULL AND audio IS NOT NULL`,
    [turnId],
  );
}

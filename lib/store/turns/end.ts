import type { Ending, Outcome } from "../../conversation/messages.js";
import { ROUNDS_A_SECTION } from "../../conversation/sections.js";
import { json, type Sql } from "../database.js";
import { queueDeliveries } from "../webhooks.js";
import { appendEvent } from "./events.js";
import { addWarnings } from "./progress.js";

/** Call it in a transaction. The first ending stands: returns how long the turn took, or null if it had ended. */
export async function endTurn(sql: Sql, turnId: string, ending: Ending): Promise<number | null> {
  const done = ending.status === "done" ? ending : null;
  const [turn] = await sql.rows<{ seconds: number }>(
    `UPDATE turns SET status = $2, kept_round = $3, memory = $4, error = $5, ended_at = now()
     WHERE id = $1 AND ended_at IS NULL
     RETURNING extract(epoch FROM now() - created_at)::float AS seconds`,
    [
      turnId,
      ending.status,
      done?.keptRound,
      done?.memory ? json(done.memory) : null,
      ending.status === "failed" ? ending.error : null,
    ],
  );
  if (!turn) return null;
  await sql.rows(
    `WITH calls AS (DELETE FROM calls WHERE turn_id = $1), attempts AS (DELETE FROM attempts WHERE turn_id = $1),
       sections AS (DELETE FROM rounds WHERE turn_id = $1 AND round > ${ROUNDS_A_SECTION})
     UPDATE clips SET position = NULL WHERE turn_id = $1 AND $2
       AND round IN (SELECT round FROM rounds WHERE turn_id = $1 AND validation IS NULL)`,
    // In a finished turn, a revision that broke off has no verdict, so its speech is not kept.
    [turnId, done !== null],
  );
  await addWarnings(sql, turnId, done?.warnings ?? []);
  await appendEvent(sql, turnId, "end", null);
  await queueDeliveries(sql, turnId);
  return turn.seconds;
}

/** A turn that is gone, with its conversation, counts as cancelled. */
export async function outcomeOf(sql: Sql, turnId: string): Promise<Outcome> {
  const [row] = await sql.rows<Outcome>(
    `SELECT status, draft->>'answer' AS answer,
       CASE WHEN NOT validation ? 'nothingToCheck' THEN (validation->>'score')::int END AS score,
       coalesce((validation->>'validated')::boolean, false) AS validated, error, memory
     FROM turns LEFT JOIN rounds ON turn_id = id AND round = kept_round WHERE id = $1`,
    [turnId],
  );
  return (
    row ?? { status: "cancelled", answer: null, score: null, validated: false, error: null, memory: null }
  );
}

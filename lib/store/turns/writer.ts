import type { Database, Sql } from "../database.js";

/** Who writes to a turn: one attempt of one of its steps. */
export interface Writer {
  turnId: string;
  /** Null for steps that are harmless however late they are. */
  step: { id: string; attempt: number } | null;
}

export class LateWriteError extends Error {
  override readonly name = "LateWriteError";
}

/** Runs `work` under the turn's row lock, unless the turn has ended or a later attempt has begun. */
export function writeToTurn<Result>(
  database: Database,
  { turnId, step }: Writer,
  work: (sql: Sql) => Promise<Result>,
): Promise<Result> {
  return database.transaction(async (sql) => {
    const [turn] = await sql.rows<{ latest: number | null }>(
      `WITH turn AS (SELECT id FROM turns WHERE id = $1 AND ended_at IS NULL FOR NO KEY UPDATE),
       seen AS (
         INSERT INTO attempts (turn_id, step, attempt) SELECT id, $2, $3 FROM turn WHERE $2::text IS NOT NULL
         ON CONFLICT (turn_id, step) DO UPDATE SET attempt = greatest(attempts.attempt, excluded.attempt)
         RETURNING attempt)
       SELECT (SELECT attempt FROM seen) AS latest FROM turn`,
      [turnId, step?.id, step?.attempt],
    );
    if (!turn) throw new LateWriteError("The turn has ended.");
    if (step && turn.latest !== step.attempt) throw new LateWriteError("A later attempt has taken over.");
    return work(sql);
  });
}

import type { WrittenDraft } from "../../answers/written-draft.js";
import type { Source } from "../../contract/research.js";
import type { Validation } from "../../contract/validation.js";
import { ROUNDS_A_SECTION } from "../../conversation/sections.js";
import { json, type Sql } from "../database.js";
import { appendEvent } from "./events.js";
import { LateWriteError } from "./writer.js";

/** Each part is written once: a repeated step finds it here and goes on. */
export interface StoredRound {
  round: number;
  sources: Source[];
  take: number;
  draft: WrittenDraft | null;
  validation: Validation | null;
}

export interface RoundId {
  turnId: string;
  round: number;
}

/** The turn's own rounds, or those of one of its sections. */
export function loadRounds(sql: Sql, turnId: string, section = 0): Promise<StoredRound[]> {
  return sql.rows(
    "SELECT round, sources, take, draft, validation FROM rounds WHERE turn_id = $1 AND round / $2 = $3 ORDER BY round",
    [turnId, ROUNDS_A_SECTION, section],
  );
}

/** A round that has begun. */
export async function loadRound(sql: Sql, { turnId, round }: RoundId): Promise<StoredRound> {
  const [stored] = await sql.rows<StoredRound>(
    "SELECT round, sources, take, draft, validation FROM rounds WHERE turn_id = $1 AND round = $2",
    [turnId, round],
  );
  if (!stored) throw new LateWriteError("The round is gone.");
  return stored;
}

/** A round's sources can change until its draft is written. */
export async function saveSources(sql: Sql, { turnId, round }: RoundId, sources: Source[]): Promise<void> {
  const saved = await sql.rows(
    `INSERT INTO rounds (turn_id, round, sources) VALUES ($1, $2, $3) ON CONFLICT (turn_id, round)
     DO UPDATE SET sources = $3 WHERE rounds.draft IS NULL AND rounds.sources <> $3 RETURNING round`,
    [turnId, round, json(sources)],
  );
  if (saved.length > 0) await appendEvent(sql, turnId, "sources", { round, sources });
}

/** Begins the round's draft. What an earlier beginning wrote or said is void, and listeners are told. */
export async function beginTake(sql: Sql, { turnId, round }: RoundId): Promise<number> {
  const [row] = await sql.rows<{ take: number; shown: boolean }>(
    `UPDATE rounds SET take = take + 1 WHERE turn_id = $1 AND round = $2 AND draft IS NULL
     RETURNING take, (SELECT name <> 'restart' FROM events
       WHERE turn_id = $1 AND name IN ('text', 'clip', 'restart') AND (data->>'round')::int = $2
       ORDER BY id DESC LIMIT 1) AS shown`,
    [turnId, round],
  );
  if (!row) throw new LateWriteError("The draft has already been written.");
  if (row.shown) {
    await sql.rows("UPDATE clips SET position = NULL WHERE turn_id = $1 AND round = $2", [turnId, round]);
    await appendEvent(sql, turnId, "restart", { round });
  }
  return row.take;
}

export async function isCurrentTake(sql: Sql, { turnId, round }: RoundId, take: number): Promise<boolean> {
  const rows = await sql.rows("SELECT FROM rounds WHERE turn_id = $1 AND round = $2 AND take = $3", [
    turnId,
    round,
    take,
  ]);
  return rows.length > 0;
}

/** Adds to the streamed answer and, with the last piece, stores the whole draft. */
export async function writeTake(
  sql: Sql,
  id: RoundId,
  { take, text, draft }: { take: number; text: string; draft?: WrittenDraft },
): Promise<void> {
  if (!(await isCurrentTake(sql, id, take))) throw new LateWriteError("The draft has begun again.");
  const { turnId, round } = id;
  if (text) await appendEvent(sql, turnId, "text", { round, text });
  if (draft) {
    await sql.rows("UPDATE rounds SET draft = $3 WHERE turn_id = $1 AND round = $2", [
      turnId,
      round,
      json(draft),
    ]);
  }
}

export async function saveValidation(
  sql: Sql,
  { turnId, round }: RoundId,
  validation: Validation,
): Promise<void> {
  const saved = await sql.rows(
    "UPDATE rounds SET validation = $3 WHERE turn_id = $1 AND round = $2 AND validation IS NULL RETURNING round",
    [turnId, round, json(validation)],
  );
  if (saved.length > 0) await appendEvent(sql, turnId, "validation", { ...validation, round });
}

/** For a draft that code put together, and that was never streamed. The first one stands. */
export async function saveWholeRound(
  sql: Sql,
  id: RoundId,
  { sources, draft, validation }: { sources: Source[]; draft: WrittenDraft; validation?: Validation },
): Promise<void> {
  await saveSources(sql, id, sources);
  if ((await loadRound(sql, id)).draft) return;
  await writeTake(sql, id, { take: await beginTake(sql, id), text: draft.answer, draft });
  if (validation) await saveValidation(sql, id, validation);
}

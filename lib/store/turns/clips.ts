import type { SpokenLine } from "../../answers/written-draft.js";
import { conversationPath } from "../../contract/names.js";
import type { Clip, Speaker } from "../../contract/turn.js";
import type { Sql } from "../database.js";
import { appendEvent } from "./events.js";

export interface EncodedAudio {
  bytes: Uint8Array;
  mimeType: string;
  durationMs: number;
}

export interface ClipRow extends Omit<Clip, "url"> {
  hasAudio: boolean;
  failure: string | null;
}

export const CLIP_COLUMNS = `id, round, speaker, text, mime_type AS "mimeType", duration_ms AS "durationMs",
  audio IS NOT NULL AS "hasAudio", failure`;
const SAME_LINE = "turn_id = $1 AND round = $2 AND speaker = $3 AND sentence = $4 AND text = $5";
const ONE_CLIP_A_LINE = "(turn_id, round, speaker, sentence, md5(text))";

export function clipOf(key: string, turnId: string, { hasAudio, failure, ...clip }: ClipRow): Clip {
  const [user = "", topic = ""] = key.split(":");
  return { ...clip, url: `${conversationPath({ user, topic })}/turns/${turnId}/clips/${clip.id}.mp3` };
}

export async function isSpoken(sql: Sql, turnId: string, line: SpokenLine): Promise<boolean> {
  const rows = await sql.rows(
    `SELECT FROM clips WHERE ${SAME_LINE} AND audio IS NOT NULL`,
    identity(turnId, line),
  );
  return rows.length > 0;
}

/** Audio can be replaced until it is delivered. */
export async function saveAudio(
  sql: Sql,
  turnId: string,
  line: SpokenLine,
  audio: EncodedAudio,
): Promise<void> {
  await sql.rows(
    `INSERT INTO clips (turn_id, round, speaker, sentence, text, language, audio, mime_type, duration_ms)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
     ON CONFLICT ${ONE_CLIP_A_LINE} DO UPDATE
     SET audio = $7, mime_type = $8, duration_ms = $9, failure = NULL, spoken_at = now()
     WHERE clips.audio IS NULL OR clips.position IS NULL`,
    [...identity(turnId, line), line.language, audio.bytes, audio.mimeType, audio.durationMs],
  );
}

export async function saveFailure(
  sql: Sql,
  turnId: string,
  line: SpokenLine,
  failure: string,
): Promise<void> {
  await sql.rows(
    `INSERT INTO clips (turn_id, round, speaker, sentence, text, language, failure)
     VALUES ($1, $2, $3, $4, $5, $6, $7)
     ON CONFLICT ${ONE_CLIP_A_LINE} DO UPDATE SET failure = $7 WHERE clips.audio IS NULL`,
    [...identity(turnId, line), line.language, failure],
  );
}

/**
 * Gives a line the next place in the turn's audio, once, and announces it if it has sound.
 * For the turn's first clip, returns the seconds since the question.
 */
export async function deliverLine(sql: Sql, turnId: string, line: SpokenLine): Promise<number | null> {
  const [row] = await sql.rows<ClipRow & { key: string; waited: number | null }>(
    `UPDATE clips SET position = (SELECT coalesce(max(position), 0) + 1 FROM clips WHERE turn_id = $1)
     WHERE ${SAME_LINE} AND position IS NULL
     RETURNING ${CLIP_COLUMNS},
       (SELECT key FROM conversations c JOIN turns t ON t.conversation_id = c.id WHERE t.id = $1) AS key,
       (SELECT extract(epoch FROM now() - created_at)::float FROM turns WHERE id = $1 AND position = 1) AS waited`,
    identity(turnId, line),
  );
  if (!row?.hasAudio) return null;
  const { key, waited, ...clip } = row;
  await appendEvent(sql, turnId, "clip", clipOf(key, turnId, clip));
  return waited;
}

/** The lines of a turn whose speech failed or has expired. */
export function missingLines(sql: Sql, turnId: string): Promise<SpokenLine[]> {
  return sql.rows(
    `SELECT round, NULL AS take, speaker, sentence, text, language FROM clips
     WHERE turn_id = $1 AND position IS NOT NULL AND audio IS NULL ORDER BY position`,
    [turnId],
  );
}

export async function clipAudio(
  sql: Sql,
  { conversationId, turnId, clipId }: { conversationId: string; turnId: string; clipId: string },
): Promise<Buffer | null> {
  const [row] = await sql.rows<{ audio: Buffer | null }>(
    `SELECT audio FROM clips JOIN turns ON turns.id = turn_id
     WHERE conversation_id = $1 AND turn_id = $2 AND clips.id = $3`,
    [conversationId, turnId, clipId],
  );
  return row?.audio ?? null;
}

/** The audio of each of a turn's clips, in playing order. */
export async function turnAudio(sql: Sql, turnId: string): Promise<Buffer[]> {
  const rows = await sql.rows<{ audio: Buffer }>(
    "SELECT audio FROM clips WHERE turn_id = $1 AND position IS NOT NULL AND audio IS NOT NULL ORDER BY position",
    [turnId],
  );
  return rows.map(({ audio }) => audio);
}

/** Drops a batch of old audio. The words stay, so a turn can be spoken again. */
export async function expireAudio(sql: Sql, days: number): Promise<void> {
  await sql.rows(
    `UPDATE clips SET audio = NULL WHERE id IN (
       SELECT id FROM clips WHERE audio IS NOT NULL AND spoken_at < now() - make_interval(days => $1)
       LIMIT 1000 FOR UPDATE SKIP LOCKED)`,
    [days],
  );
}

function identity(turnId: string, line: SpokenLine): [string, number, Speaker, number, string] {
  return [turnId, line.round, line.speaker, line.sentence, line.text];
}

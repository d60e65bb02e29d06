import type { Sql } from "./database.js";

export interface DoomedConversation {
  id: string;
  key: string;
  lastTurn: number;
}

const COLUMNS = `id, key, last_turn AS "lastTurn"`;

/** From here on the conversation is hidden and takes no question. Its rows go when its workflows have. */
export async function beginDeletion(sql: Sql, key: string): Promise<DoomedConversation | null> {
  const [row] = await sql.rows<DoomedConversation>(
    `UPDATE conversations SET deleting_since = now() WHERE key = $1 RETURNING ${COLUMNS}`,
    [key],
  );
  return row ?? null;
}

/** Takes over deletions whose process seems to have died. */
export function claimStalledDeletions(sql: Sql): Promise<DoomedConversation[]> {
  return sql.rows(
    `UPDATE conversations SET deleting_since = now()
     WHERE deleting_since < now() - interval '15 seconds' RETURNING ${COLUMNS}`,
  );
}

export async function isBeingDeleted(sql: Sql, id: string): Promise<boolean> {
  const rows = await sql.rows("SELECT FROM conversations WHERE id = $1 AND deleting_since IS NOT NULL", [id]);
  return rows.length > 0;
}

export async function finishDeletion(sql: Sql, id: string): Promise<void> {
  await sql.rows("DELETE FROM conversations WHERE id = $1", [id]);
}

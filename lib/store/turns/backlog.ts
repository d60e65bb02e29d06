import type { Sql } from "../database.js";

export interface StoredBacklog {
  openTurns: number;
  oldestSeconds: number;
  /** The next turn of the conversations that have waited longest. */
  oldest: { key: string; number: number }[];
}

const MOST_INSPECTED = 50;

export async function backlog(sql: Sql): Promise<StoredBacklog> {
  const rows = await sql.rows<{ key: string; number: number; seconds: number; total: number }>(
    `SELECT key, min(number) AS number, extract(epoch FROM now() - min(t.created_at))::float AS seconds,
       (sum(count(*)) OVER ())::int AS total
     FROM turns t JOIN conversations c ON c.id = t.conversation_id WHERE ended_at IS NULL
     GROUP BY key HAVING NOT bool_or(status = 'waiting') ORDER BY seconds DESC LIMIT $1`,
    [MOST_INSPECTED],
  );
  return {
    openTurns: rows[0]?.total ?? 0,
    oldestSeconds: rows[0]?.seconds ?? 0,
    oldest: rows.map(({ key, number }) => ({ key, number })),
  };
}

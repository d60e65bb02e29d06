import type { ProvidersInfo } from "../contract/status.js";
import { json, type Sql } from "./database.js";

/** Only workers hold keys and models, so they report what serves and the API reads it here. */
export async function reportWorker(sql: Sql, id: string, providers: ProvidersInfo): Promise<void> {
  await sql.rows(
    `WITH forgotten AS (DELETE FROM workers WHERE id <> $1 AND seen_at < now() - interval '1 hour')
     INSERT INTO workers (id, providers) VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET seen_at = now()`,
    [id, json(providers)],
  );
}

export async function retireWorker(sql: Sql, id: string): Promise<void> {
  await sql.rows("UPDATE workers SET running = false WHERE id = $1", [id]);
}

export async function workerReports(sql: Sql): Promise<{ workers: number; providers: ProvidersInfo | null }> {
  const rows = await sql.rows<{ providers: ProvidersInfo; alive: boolean }>(
    `SELECT providers, running AND seen_at > now() - interval '8 seconds' AS alive FROM workers
     ORDER BY running DESC, seen_at DESC`,
  );
  return { workers: rows.filter(({ alive }) => alive).length, providers: rows[0]?.providers ?? null };
}

import type { CheckRequest, CheckResult } from "../contract/checks.js";
import { json, type Sql } from "./database.js";

export type StoredCheck = CheckRequest | { text: string; conversationId: string };

/** Also removes what a crashed API left behind. */
export async function addCheck(
  sql: Sql,
  id: string,
  request: StoredCheck,
  user: string | null,
): Promise<void> {
  await sql.rows(
    `WITH abandoned AS (DELETE FROM checks WHERE created_at < now() - interval '1 hour')
     INSERT INTO checks (id, request, user_key) VALUES ($1, $2, $3)`,
    [id, json(request), user],
  );
}

export async function loadCheck(
  sql: Sql,
  id: string,
): Promise<{ request: StoredCheck; user: string | null } | null> {
  const [row] = await sql.rows<{ request: StoredCheck; user: string | null }>(
    `SELECT request, user_key AS "user" FROM checks WHERE id = $1`,
    [id],
  );
  return row ?? null;
}

export async function saveCheckResult(sql: Sql, id: string, result: CheckResult): Promise<void> {
  await sql.rows("UPDATE checks SET result = $2 WHERE id = $1", [id, json(result)]);
}

/** Deletes a check, and gives its result if it has one. */
export async function takeCheck(sql: Sql, id: string): Promise<CheckResult | null> {
  const [row] = await sql.rows<{ result: CheckResult | null }>(
    "DELETE FROM checks WHERE id = $1 RETURNING result",
    [id],
  );
  return row?.result ?? null;
}

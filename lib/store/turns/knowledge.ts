import type { Source } from "../../contract/research.js";
import type { Claim } from "../../contract/validation.js";
import type { Changes } from "../../contract/watch.js";
import { findingsOf, type Knowledge } from "../../conversation/changes.js";
import { json, type Sql } from "../database.js";

const TURNS_KNOWN = 50;

/** What was found the last time that a turn's question was asked. If it never was, what the conversation knows. */
export async function knowledgeBefore(sql: Sql, turnId: string): Promise<Knowledge> {
  const earlier = `FROM turns now JOIN turns t ON t.conversation_id = now.conversation_id AND t.number < now.number
    JOIN rounds r ON r.turn_id = t.id AND r.round = t.kept_round WHERE now.id = $1`;
  // A run that found nothing is passed over, or all that the next one finds would be news.
  const [last] = await sql.rows<{ claims: Claim[]; sources: Source[] }>(
    `SELECT r.validation->'claims' AS claims, r.sources ${earlier}
       AND lower(t.standalone) = lower(now.standalone) AND r.validation->'claims' @> '[{"verdict": "supported"}]'
     ORDER BY t.number DESC LIMIT 1`,
    [turnId],
  );
  if (last)
    return { findings: findingsOf(last.claims), passages: last.sources.map(({ passage }) => passage) };
  const told = await sql.rows<{ claims: Claim[] }>(
    `SELECT r.validation->'claims' AS claims ${earlier} AND t.memory IS NOT NULL ORDER BY t.number DESC LIMIT $2`,
    [turnId, TURNS_KNOWN],
  );
  return { findings: told.flatMap(({ claims }) => findingsOf(claims)), passages: [] };
}

export async function saveChanges(sql: Sql, turnId: string, changes: Changes): Promise<void> {
  await sql.rows("UPDATE turns SET changes = $2 WHERE id = $1", [turnId, json(changes)]);
}

import type { Source } from "../../contract/research.js";
import type { Claim } from "../../contract/validation.js";
import type { Changes } from "../../contract/watch.js";
import { findingsOf, type Knowledge, type SupportedClaim } from "../../conversation/changes.js";
import { json, type Sql } from "../database.js";

const TURNS_KNOWN = 50;

/** What the conversation knew before a turn, and what it found the last time that it was asked the same. */
export async function knowledgeBefore(
  sql: Sql,
  turnId: string,
): Promise<Knowledge & { lastAnswer: SupportedClaim[] }> {
  const earlier = `FROM turns now JOIN turns t ON t.conversation_id = now.conversation_id AND t.number < now.number
    JOIN rounds r ON r.turn_id = t.id AND r.round = t.kept_round WHERE now.id = $1`;
  // Runs without news left no memory. They must not push out the turns that did.
  const told = await sql.rows<{ claims: Claim[] }>(
    `SELECT r.validation->'claims' AS claims ${earlier} AND t.memory IS NOT NULL ORDER BY t.number DESC LIMIT $2`,
    [turnId, TURNS_KNOWN],
  );
  const [last] = await sql.rows<{ claims: Claim[]; sources: Source[] }>(
    `SELECT r.validation->'claims' AS claims, r.sources ${earlier}
       AND lower(t.standalone) = lower(now.standalone) AND r.sources <> '[]' ORDER BY t.number DESC LIMIT 1`,
    [turnId],
  );
  return {
    findings: told.flatMap(({ claims }) => findingsOf(claims)),
    passages: last?.sources.map(({ passage }) => passage) ?? [],
    lastAnswer: findingsOf(last?.claims ?? []),
  };
}

export async function saveChanges(sql: Sql, turnId: string, changes: Changes): Promise<void> {
  await sql.rows("UPDATE turns SET changes = $2 WHERE id = $1", [turnId, json(changes)]);
}

import type { Validation } from "../../contract/validation.js";
import { forgetTurns, type Memory } from "../../conversation/memory.js";
import { summaryByLines } from "../../conversation/summary.js";
import type { Sql } from "../database.js";

/** More than a summary has room for. */
const SUMMARIZED_TURNS = 30;

/** Marks the turns that cite, or may yet cite, a passage that this document no longer has. */
export async function markOutdatedTurns(sql: Sql, conversationId: string, documentId: string): Promise<void> {
  await sql.rows(
    `UPDATE turns SET outdated_at = clock_timestamp()
     WHERE conversation_id = $1 AND outdated_at IS NULL AND EXISTS (
       SELECT FROM rounds, jsonb_array_elements(sources) AS source
       WHERE turn_id = turns.id AND source->>'documentId' = $2::uuid::text
         AND (ended_at IS NULL
           OR strpos(draft->>'answer', '[' || (source->>'n') || ']') > 0
           OR jsonb_path_exists(validation, '$.claims.**.source ? (@ == $n)', jsonb_build_object('n', source->'n')))
         AND NOT EXISTS (SELECT FROM passages WHERE document_id = $2 AND text = source->>'passage'))`,
    [conversationId, documentId],
  );
}

/** The memory without what was learnt from passages that are gone. The same object if it holds nothing of them. */
export async function withoutOutdated(sql: Sql, conversationId: string, memory: Memory): Promise<Memory> {
  const outdated = await sql.rows<{ turn: number; at: string; gaps: Validation["gaps"] }>(
    `SELECT number AS turn, to_json(outdated_at)#>>'{}' AS at, validation->'gaps' AS gaps
     FROM turns JOIN rounds ON turn_id = id AND round = kept_round
     WHERE conversation_id = $1 AND outdated_at > $2 AND memory IS NOT NULL ORDER BY outdated_at`,
    [conversationId, memory.forgottenUpTo ?? "-infinity"],
  );
  const latest = outdated.at(-1);
  if (!latest) return memory;
  const firstUnfolded = memory.exchanges[0]?.turn ?? null;
  const isInSummary = outdated.some(({ turn }) => turn < (firstUnfolded ?? Number.POSITIVE_INFINITY));
  return {
    ...forgetTurns(memory, outdated),
    summary: isInSummary ? await summaryBefore(sql, conversationId, firstUnfolded) : memory.summary,
    forgottenUpTo: latest.at,
  };
}

/** Nobody can tell which of a summary's words came from which turn, so it is made anew from the others. */
async function summaryBefore(sql: Sql, conversationId: string, turn: number | null): Promise<string | null> {
  const rows = await sql.rows<{ standalone: string; validation: Validation }>(
    `SELECT standalone, validation FROM turns JOIN rounds ON turn_id = id AND round = kept_round
     WHERE conversation_id = $1 AND ($2::int IS NULL OR number < $2) AND outdated_at IS NULL AND memory IS NOT NULL
     ORDER BY number DESC LIMIT $3`,
    [conversationId, turn, SUMMARIZED_TURNS],
  );
  const exchanges = rows.toReversed().map(({ standalone, validation: { validated, claims } }) => ({
    standalone,
    validated,
    findings: claims.filter(({ verdict }) => verdict === "supported").map(({ text }) => text),
  }));
  return summaryByLines(null, exchanges) || null;
}

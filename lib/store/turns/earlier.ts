import type { Candidate, Source } from "../../contract/research.js";
import type { Claim, Validation } from "../../contract/validation.js";
import type { Sql } from "../database.js";

export interface EarlierTurn {
  standalone: string;
  answer: string;
  /** The passages that supported or contradicted its claims, less an outdated turn's from documents. */
  passages: Candidate[];
}

const MOST_RECALLED = 3;

/** The archive's answered turns that mention the most of these words, best first. */
export async function findEarlierTurns(
  sql: Sql,
  conversationId: string,
  words: readonly string[],
): Promise<EarlierTurn[]> {
  const rows = await sql.rows<{
    standalone: string;
    answer: string;
    sources: Source[];
    claims: Claim[];
    isOutdated: boolean;
  }>(
    `SELECT standalone, draft->>'answer' AS answer, sources, validation->'claims' AS claims,
       outdated_at IS NOT NULL AS "isOutdated"
     FROM turns JOIN rounds ON turn_id = id AND round = kept_round,
       LATERAL (SELECT sum((strpos(lower(standalone), word) > 0)::int * 2
                         + (strpos(lower(draft->>'answer'), word) > 0)::int) AS matches
                FROM unnest($2::text[]) AS word) scored
     WHERE conversation_id = $1 AND matches > 0 AND validation->'claims' @> '[{"verdict": "supported"}]'
     ORDER BY matches DESC, (validation->>'validated')::boolean DESC, number DESC LIMIT $3`,
    [conversationId, words.map((word) => word.toLowerCase()), MOST_RECALLED],
  );
  return rows.map(({ sources, claims, isOutdated, ...turn }) => ({
    ...turn,
    passages: sources
      .filter(({ n }) => claims.some(({ source }) => source === n))
      .filter(({ documentId }) => !(documentId && isOutdated))
      .map(({ n, ...candidate }) => candidate),
  }));
}

export interface LastAnswer {
  turnId: string;
  standalone: string;
  answer: string;
  sources: Source[];
  validation: Validation;
}

/** The latest answer before a turn, not counting replies and silent watches. Null if its documents have changed. */
export async function lastAnswerBefore(
  sql: Sql,
  { conversationId, number }: { conversationId: string; number: number },
): Promise<LastAnswer | null> {
  const [last] = await sql.rows<LastAnswer & { isOutdated: boolean }>(
    `SELECT id AS "turnId", standalone, draft->>'answer' AS answer, sources, validation,
       outdated_at IS NOT NULL AS "isOutdated"
     FROM turns JOIN rounds ON turn_id = id AND round = kept_round
     WHERE conversation_id = $1 AND number < $2 AND memory IS NOT NULL AND draft->>'by' <> 'reply'
     ORDER BY number DESC LIMIT 1`,
    [conversationId, number],
  );
  return last && !last.isOutdated ? last : null;
}

/** What the validator said of the last few answers, oldest first. */
export async function validatorLinesBefore(
  sql: Sql,
  { conversationId, number }: { conversationId: string; number: number },
): Promise<string[]> {
  const rows = await sql.rows<{ spoken: string }>(
    `SELECT validation->>'spoken' AS spoken FROM turns JOIN rounds ON turn_id = id AND round = kept_round
     WHERE conversation_id = $1 AND number < $2 AND memory IS NOT NULL AND outdated_at IS NULL
       AND validation->>'spoken' <> '' ORDER BY number DESC LIMIT $3`,
    [conversationId, number, MOST_RECALLED],
  );
  return rows.map(({ spoken }) => spoken).reverse();
}

/** Whether any question of the conversation was kept from the web. */
export async function hasPrivateTurns(
  sql: Sql,
  { conversationId }: { conversationId: string },
): Promise<boolean> {
  const rows = await sql.rows(
    "SELECT FROM turns WHERE conversation_id = $1 AND options->>'scope' = 'documents' LIMIT 1",
    [conversationId],
  );
  return rows.length > 0;
}

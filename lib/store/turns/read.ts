import { chaptersOf, type ScriptPart } from "../../answers/briefing/script.js";
import type { Round, Turn, TurnPage } from "../../contract/turn.js";
import { ROUNDS_A_SECTION } from "../../conversation/sections.js";
import type { Sql } from "../database.js";
import { CLIP_COLUMNS, type ClipRow, clipOf } from "./clips.js";
import type { StoredRound } from "./rounds.js";

type Derived =
  | "research"
  | "validation"
  | "rounds"
  | "audio"
  | "script"
  | "chapters"
  | "missingClips"
  | "createdAt"
  | "endedAt";

interface TurnRow extends Omit<Turn, Derived> {
  key: string;
  keptRound: number | null;
  rounds: StoredRound[];
  clips: ClipRow[];
  script: ScriptPart[] | null;
  createdAt: Date;
  endedAt: Date | null;
}

export interface TurnPageRequest {
  limit: number;
  after?: number;
  before?: number;
}

const SELECT_TURNS = `
  SELECT t.id, number, question, status, asked_by AS "askedBy", retry_of AS "retryOf", options, depth, outline, language, queries, steps, changes, script,
    json_build_object('inputTokens', input_tokens, 'outputTokens', output_tokens, 'searches', searches,
      'speechCharacters', speech_characters) AS usage,
    warnings, error, t.created_at AS "createdAt", ended_at AS "endedAt", c.key, kept_round AS "keptRound",
    (SELECT coalesce(json_agg(r ORDER BY round), '[]') FROM (
       SELECT round, draft, validation, CASE WHEN round = coalesce(t.kept_round, round) THEN sources END AS sources
       FROM rounds WHERE turn_id = t.id AND round < ${ROUNDS_A_SECTION}
     ) r) AS rounds,
    (SELECT coalesce(json_agg(clip), '[]') FROM (
       SELECT ${CLIP_COLUMNS} FROM clips WHERE turn_id = t.id AND position IS NOT NULL ORDER BY position
     ) clip) AS clips
  FROM turns t JOIN conversations c ON c.id = t.conversation_id WHERE c.id = $1`;

export async function findTurn(sql: Sql, conversationId: string, turnId: string): Promise<Turn | null> {
  const [row] = await sql.rows<TurnRow>(`${SELECT_TURNS} AND t.id = $2`, [conversationId, turnId]);
  return row ? turnOf(row) : null;
}

/** Oldest first. With `before`, the page is the last one before that number, and `next` leads backwards. */
export async function listTurns(
  sql: Sql,
  conversationId: string,
  { limit, after = 0, before }: TurnPageRequest,
): Promise<TurnPage> {
  const backwards = before !== undefined;
  const rows = await sql.rows<TurnRow>(
    `${SELECT_TURNS} AND number > $2 AND ($3::int IS NULL OR number < $3)
     ORDER BY number ${backwards ? "DESC" : "ASC"} LIMIT $4`,
    [conversationId, after, before, limit + 1],
  );
  const turns = rows.slice(0, limit).map(turnOf);
  const next = rows.length > limit ? String(turns.at(-1)?.number) : null;
  return { turns: backwards ? turns.reverse() : turns, next };
}

function turnOf({ key, keptRound, rounds, clips, script, ...row }: TurnRow): Turn {
  const shown = rounds.findLast(({ round, draft }) => (keptRound ? round === keptRound : draft));
  const missing = clips.filter(({ hasAudio }) => !hasAudio);
  const speechFailures = new Set(
    missing.flatMap(({ failure }) => (failure ? [`Speech failed. ${failure}`] : [])),
  );
  const audio = clips.filter(({ hasAudio }) => hasAudio).map((clip) => clipOf(key, row.id, clip));
  const { draft, sources = [], validation = null } = shown ?? {};
  return {
    ...row,
    research: draft
      ? {
          answer: draft.answer,
          keyFacts: draft.keyFacts,
          sources,
          spoken: draft.spoken,
          covered: draft.covered,
        }
      : null,
    validation,
    rounds: rounds.flatMap((round) => summaryOf(round, round === shown)),
    audio,
    script: row.askedBy === "briefing" ? (script ?? []).flatMap(({ lines }) => lines) : null,
    chapters: chaptersOf(script ?? [], audio),
    missingClips: missing.length,
    warnings: [...row.warnings, ...speechFailures],
    createdAt: row.createdAt.toISOString(),
    endedAt: row.endedAt?.toISOString() ?? null,
  };
}

function summaryOf({ round, draft, validation }: StoredRound, kept: boolean): Round[] {
  if (!draft || !validation) return [];
  const { score, validated, gaps } = validation;
  return [{ round, score, validated, kept, answer: draft.answer, gaps }];
}

export async function allTurns(sql: Sql, conversationId: string): Promise<Turn[]> {
  const turns: Turn[] = [];
  for (let more = true; more; ) {
    const page = await listTurns(sql, conversationId, { limit: 100, after: turns.at(-1)?.number });
    turns.push(...page.turns);
    more = page.next !== null;
  }
  return turns;
}

/** The latest finished turns that have audio, newest first, each with the size of its MP3. */
export async function episodes(
  sql: Sql,
  conversationId: string,
  limit: number,
): Promise<(Turn & { bytes: number })[]> {
  const rows = await sql.rows<TurnRow & { bytes: number }>(
    `SELECT turn.*, bytes FROM (${SELECT_TURNS} AND status = 'done') turn,
       LATERAL (SELECT sum(octet_length(audio))::int AS bytes FROM clips
                WHERE turn_id = turn.id AND position IS NOT NULL) size
     WHERE bytes > 0 ORDER BY number DESC LIMIT $2`,
    [conversationId, limit],
  );
  return rows.map(({ bytes, ...row }) => ({ ...turnOf(row), bytes }));
}

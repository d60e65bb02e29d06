import type { EventData, EventName } from "../../contract/events.js";
import { sectionOf } from "../../conversation/sections.js";
import { json, type Sql } from "../database.js";
import { WAKE_CHANNEL } from "../wakeups.js";

/** An `end` event has no stored data: readers fill in the turn. */
export interface StoredEvent {
  id: number;
  event: EventName;
  data: unknown;
}

/** The number comes from the turn's row, whose lock makes events commit in order. */
export async function appendEvent<Name extends EventName>(
  sql: Sql,
  turnId: string,
  name: Name,
  data: Name extends "end" ? null : EventData<Name>,
): Promise<void> {
  if (sectionOf(Object(data).round ?? 0) > 0) return;
  await sql.rows(
    `WITH turn AS (UPDATE turns SET last_event = last_event + 1 WHERE id = $1 RETURNING id, last_event)
     INSERT INTO events (turn_id, id, name, data) SELECT id, last_event, $2, $3 FROM turn
     RETURNING pg_notify($4, turn_id::text)`,
    [turnId, name, json(data), WAKE_CHANNEL],
  );
}

/** The events after `lastId`, and whether the turn had ended by then. Null if the turn is gone. */
export async function eventsAfter(
  sql: Sql,
  turnId: string,
  lastId: number,
): Promise<{ events: StoredEvent[]; ended: boolean } | null> {
  const [row] = await sql.rows<{ events: StoredEvent[]; ended: boolean }>(
    `SELECT ended_at IS NOT NULL AS ended,
       (SELECT coalesce(json_agg(json_build_object('id', id, 'event', name, 'data', data) ORDER BY id), '[]')
        FROM events WHERE turn_id = $1 AND id > $2) AS events
     FROM turns WHERE id = $1`,
    [turnId, lastId],
  );
  return row ?? null;
}

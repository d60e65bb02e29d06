import type { Outline } from "../../contract/requests.js";
import { json, type Sql } from "../database.js";
import { reportStatus } from "./progress.js";

export interface StoredOutline {
  /** Null until it has been planned, unless the user gave one. */
  outline: Outline | null;
  needsApproval: boolean;
}

export async function loadOutline(sql: Sql, turnId: string): Promise<StoredOutline> {
  const [row] = await sql.rows<StoredOutline>(
    `SELECT outline, needs_approval AS "needsApproval" FROM turns WHERE id = $1`,
    [turnId],
  );
  return row ?? { outline: null, needsApproval: false };
}

/** Safe to repeat. A turn whose outline needs approval begins to wait. */
export async function proposeOutline(sql: Sql, turnId: string, outline: Outline): Promise<void> {
  const [turn] = await sql.rows<{ waits: boolean; outline: Outline }>(
    `UPDATE turns SET outline = coalesce(outline, $2) WHERE id = $1
     RETURNING needs_approval AND status <> 'waiting' AS waits, outline`,
    [turnId, json(outline)],
  );
  if (!turn?.waits) return;
  await reportStatus(sql, turnId, {
    status: "waiting",
    message: "Waiting for the outline to be approved",
    outline: turn.outline,
  });
}

/** Call it in a transaction. False if the turn is not waiting. It is queued until its workflow hears. */
export async function approveOutline(sql: Sql, turnId: string, edited?: Outline): Promise<boolean> {
  const approved = await sql.rows(
    `UPDATE turns SET outline = coalesce($2, outline), needs_approval = false
     WHERE id = $1 AND status = 'waiting' RETURNING id`,
    [turnId, edited && json(edited)],
  );
  if (approved.length > 0)
    await reportStatus(sql, turnId, { status: "queued", message: "The outline is approved" });
  return approved.length > 0;
}

// What users spend and store, and their quotas. A `user` here is the id of one: see `slugOf`.
import type { Usage } from "../contract/turn.js";
import type { Quotas, UserUsage } from "../contract/usage.js";
import type { Sql } from "./database.js";
import { RefusedError } from "./refused.js";

const TODAY = "(now() AT TIME ZONE 'UTC')::date";
const STORAGE_LOCK = 0x73746f72;

/** Adds the parameters $2 to $5, which `amountsOf` gives, to the day's usage of each user that `users` selects. */
export const charging = (users: string): string =>
  `INSERT INTO daily_usage AS u SELECT *, ${TODAY}, $2::int, $3::int, $4::int, $5::int FROM (${users}) users
   ON CONFLICT (user_key, day) DO UPDATE
   SET input_tokens = u.input_tokens + $2, output_tokens = u.output_tokens + $3,
     searches = u.searches + $4, speech_characters = u.speech_characters + $5`;

export function amountsOf(usage: Partial<Usage>): number[] {
  const { inputTokens = 0, outputTokens = 0, searches = 0, speechCharacters = 0 } = usage;
  return [inputTokens, outputTokens, searches, speechCharacters];
}

export async function chargeUser(sql: Sql, user: string, usage: Partial<Usage>): Promise<void> {
  await sql.rows(charging("SELECT $1::text"), [user, ...amountsOf(usage)]);
}

export async function usageOfUser(sql: Sql, user: string, quotas: Quotas): Promise<UserUsage> {
  return {
    today: await usedSince(sql, user, TODAY),
    month: await usedSince(sql, user, `date_trunc('month', ${TODAY})::date`),
    storedBytes: await storedBytes(sql, user),
    quotas,
    dayEndsAt: nextMidnight().toISOString(),
  };
}

/** The user whose turn or conversation this is. Empty once that is deleted. */
export async function ownerOf(sql: Sql, id: string): Promise<string> {
  const [row] = await sql.rows<{ user: string }>(
    `SELECT user_key AS "user" FROM conversations
     WHERE id = coalesce((SELECT conversation_id FROM turns WHERE id = $1), $1)`,
    [id],
  );
  return row?.user ?? "";
}

/** Why the user may spend no more tokens today, or null while they may. */
export async function tokenRefusal(
  sql: Sql,
  user: string,
  { dailyTokens }: Quotas,
): Promise<RefusedError | null> {
  if (dailyTokens === null) return null;
  const { inputTokens, outputTokens } = await usedSince(sql, user, TODAY);
  if (inputTokens + outputTokens < dailyTokens) return null;
  const liftsAt = nextMidnight();
  return new RefusedError(
    "too-many",
    `Today's quota of ${dailyTokens.toLocaleString("en")} tokens is spent (DAILY_TOKENS_PER_USER). ` +
      `It lifts at 00:00 UTC on ${liftsAt.toISOString().slice(0, 10)}.`,
    Math.ceil((liftsAt.getTime() - Date.now()) / 1000),
  );
}

export async function requireTokens(sql: Sql, user: string, quotas: Quotas): Promise<void> {
  const refusal = await tokenRefusal(sql, user, quotas);
  if (refusal) throw refusal;
}

/** Call it first in a transaction. It throws, to undo `change`, if that grows the documents past the quota. */
export async function withinStorage<Result>(
  sql: Sql,
  user: string,
  { storedBytes: most }: Quotas,
  change: () => Promise<Result>,
): Promise<Result> {
  if (most === null) return change();
  await sql.rows("SELECT pg_advisory_xact_lock($1, hashtext($2))", [STORAGE_LOCK, user]);
  const before = await storedBytes(sql, user);
  const result = await change();
  const after = await storedBytes(sql, user);
  if (after <= Math.max(most, before)) return result;
  throw new RefusedError(
    "too-large",
    `This needs ${megabytes(after - before)}, and documents already take ${megabytes(before)} of the quota of ` +
      `${megabytes(most)} (STORAGE_MB_PER_USER). It lifts when you delete documents or topics.`,
  );
}

async function usedSince(sql: Sql, user: string, day: string): Promise<Usage> {
  const sum = (column: string): string => `coalesce(sum(${column}), 0)::float`;
  const [usage] = await sql.rows<Usage>(
    `SELECT ${sum("input_tokens")} AS "inputTokens", ${sum("output_tokens")} AS "outputTokens",
       ${sum("searches")} AS searches, ${sum("speech_characters")} AS "speechCharacters"
     FROM daily_usage WHERE user_key = $1 AND day >= ${day}`,
    [user],
  );
  return usage as Usage;
}

/** A replacement counts in its document's place. An address needs some room even before it is fetched. */
async function storedBytes(sql: Sql, user: string): Promise<number> {
  const [row] = await sql.rows<{ bytes: number }>(
    `SELECT sum(greatest(bytes, 1))::float AS bytes FROM documents d JOIN conversations c ON c.id = conversation_id
     WHERE user_key = $1 AND deleting_since IS NULL AND status <> 'failed'
       AND NOT EXISTS (SELECT FROM documents WHERE replaces = d.id)`,
    [user],
  );
  return row?.bytes ?? 0;
}

function nextMidnight(): Date {
  return new Date(new Date().setUTCHours(24, 0, 0, 0));
}

function megabytes(bytes: number): string {
  return `${Math.ceil((bytes / 2 ** 20) * 100) / 100} MB`;
}

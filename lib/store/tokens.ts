import { createHash, randomBytes } from "node:crypto";
import { slugOf } from "../contract/names.js";
import type { Sql } from "./database.js";
import { requireOwnUser } from "./names.js";

export interface StoredToken {
  id: string;
  /** Null for an admin token, which reaches every user. */
  user: string | null;
  createdAt: Date;
  revokedAt: Date | null;
}

const COLUMNS = `id, user_name AS "user", created_at AS "createdAt", revoked_at AS "revokedAt"`;

/** 256 random bits need no salt and no slow hash. */
export function hashSecret(secret: string): Buffer {
  return createHash("sha256").update(secret).digest();
}

export function newSecret(prefix: string): string {
  return `${prefix}_${randomBytes(32).toString("base64url")}`;
}

/** Returns the token itself, which is not stored and cannot be shown again. */
export async function createToken(sql: Sql, user: string | null): Promise<string> {
  if (user !== null) await requireOwnUser(sql, user, await namesInTokens(sql, user));
  const token = newSecret("sc");
  await sql.rows("INSERT INTO tokens (sha256, user_name) VALUES ($1, $2)", [hashSecret(token), user]);
  return token;
}

export function listTokens(sql: Sql): Promise<StoredToken[]> {
  return sql.rows(`SELECT ${COLUMNS} FROM tokens ORDER BY created_at`);
}

/**
 * Takes the token's id or the token itself. False if there is no such token.
 * A user's last token takes their feed addresses and webhooks with it, since those need none.
 */
export async function revokeToken(sql: Sql, idOrToken: string): Promise<boolean> {
  const [revoked] = await sql.rows<StoredToken>(
    `UPDATE tokens SET revoked_at = coalesce(revoked_at, now()) WHERE id::text = $1 OR sha256 = $2 RETURNING ${COLUMNS}`,
    [idOrToken, hashSecret(idOrToken)],
  );
  if (revoked?.user && (await namesInTokens(sql, revoked.user)).length === 0) {
    await sql.rows(
      `WITH theirs AS (SELECT id FROM conversations WHERE user_key = $1),
         feeds AS (DELETE FROM feed_secrets WHERE conversation_id IN (TABLE theirs))
       DELETE FROM webhooks WHERE conversation_id IN (TABLE theirs)`,
      [slugOf(revoked.user)],
    );
  }
  return revoked !== undefined;
}

/** How each of a user's working tokens spells their name. */
async function namesInTokens(sql: Sql, name: string): Promise<string[]> {
  const tokens = await listTokens(sql);
  return tokens.flatMap(({ user, revokedAt }) =>
    user && !revokedAt && slugOf(user) === slugOf(name) ? user : [],
  );
}

export async function findToken(sql: Sql, token: string): Promise<StoredToken | null> {
  const [row] = await sql.rows<StoredToken>(
    `SELECT ${COLUMNS} FROM tokens WHERE sha256 = $1 AND revoked_at IS NULL`,
    [hashSecret(token)],
  );
  return row ?? null;
}

export async function hasEverHadToken(sql: Sql): Promise<boolean> {
  return (await sql.rows("SELECT FROM tokens LIMIT 1")).length > 0;
}

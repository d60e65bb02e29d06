import { createHash, randomBytes } from "node:crypto";
import type { Sql } from "./database.js";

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
  const token = newSecret("sc");
  await sql.rows("INSERT INTO tokens (sha256, user_name) VALUES ($1, $2)", [hashSecret(token), user]);
  return token;
}

export function listTokens(sql: Sql): Promise<StoredToken[]> {
  return sql.rows(`SELECT ${COLUMNS} FROM tokens ORDER BY created_at`);
}

/** Takes the token's id or the token itself. False if there is no such token. */
export async function revokeToken(sql: Sql, idOrToken: string): Promise<boolean> {
  const rows = await sql.rows(
    "UPDATE tokens SET revoked_at = coalesce(revoked_at, now()) WHERE id::text = $1 OR sha256 = $2 RETURNING id",
    [idOrToken, hashSecret(idOrToken)],
  );
  return rows.length > 0;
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

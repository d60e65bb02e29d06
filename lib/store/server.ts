import type { Sql } from "./database.js";

export interface PostgresServer {
  version: string;
  /** Whether pgvector is installed, enabled or not. */
  hasVector: boolean;
}

/** It needs no table, so it works before any migration. */
export async function describeServer(sql: Sql): Promise<PostgresServer> {
  const [server] = await sql.rows<PostgresServer>(
    `SELECT split_part(current_setting('server_version'), ' ', 1) AS version,
            EXISTS (SELECT FROM pg_available_extensions WHERE name = 'vector') AS "hasVector"`,
  );
  return server as PostgresServer;
}

import type { Database } from "./database.js";
import { tryVectors } from "./vectors.js";

export interface PostgresServer {
  version: string;
  /** Why pgvector cannot be used, or null if it can. */
  vectorProblem: string | null;
}

/** It needs no table and changes nothing, so it works before any migration. */
export async function describeServer(database: Database): Promise<PostgresServer> {
  const [server] = await database.rows<{ version: string }>(
    "SELECT split_part(current_setting('server_version'), ' ', 1) AS version",
  );
  return { version: server?.version ?? "", vectorProblem: await tryVectors(database) };
}

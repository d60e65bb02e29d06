import { join } from "node:path";
import { ensurePostgres } from "../../lib/local/programs/postgres.js";
import { run } from "../../lib/local/system/run.js";
import { Database } from "../../lib/store/database.js";

/** Runs `pg_dump` or `pg_restore` of the server's own major version against a database. */
export async function postgresTool(tool: "pg_dump" | "pg_restore", url: string, args: string[]) {
  const [{ version }] = await query<{ version: number }>(
    url,
    "SELECT current_setting('server_version_num')::int AS version",
  );
  const major = Math.floor(version / 10_000);
  const bin = await ensurePostgres({ major, account: undefined, report: console.error });
  await run(join(bin, tool), [`--dbname=${url}`, ...args], {});
}

/** On a connection of its own, so that session settings go with it. */
export async function query<Row>(url: string, text: string): Promise<Row[]> {
  const database = new Database({ url });
  return database.rows<Row>(text).finally(() => database.close());
}

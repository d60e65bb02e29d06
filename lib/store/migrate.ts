import { fileURLToPath } from "node:url";
import Postgrator from "postgrator";
import type { Database } from "./database.js";

const MIGRATIONS = fileURLToPath(new URL("./migrations/", import.meta.url));
const MIGRATION_LOCK = 0x736f756e64;

/** Brings the schema up to date in one transaction. Any number of processes may call it together. */
export async function migrate(database: Database): Promise<void> {
  await database.transaction(async (sql) => {
    await sql.rows("SELECT pg_advisory_xact_lock($1)", [MIGRATION_LOCK]);
    const migrator = new Postgrator({
      driver: "pg",
      migrationPattern: `${asGlob(MIGRATIONS)}*.sql`,
      schemaTable: "schema_version",
      newline: "LF",
      execQuery: async (query) => ({ rows: await sql.rows(query) }),
    });
    const [stored, known] = [await migrator.getDatabaseVersion(), await migrator.getMaxVersion()];
    if (stored > known) {
      throw new Error(
        `The database has schema version ${stored}, and this Soundcheck knows only ${known}. Upgrade Soundcheck.`,
      );
    }
    await migrator.migrate();
  });
}

/** A folder's path may hold characters that mean something in a glob. */
function asGlob(folder: string): string {
  return folder.replaceAll("\\", "/").replace(/[*?[\]{}()]/g, "\\$&");
}

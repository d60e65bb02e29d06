import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { Database } from "../../../lib/store/database.js";
import { migrate } from "../../../lib/store/migrate.js";
import { RoleProcess } from "../../support/processes.js";
import { query } from "../../support/processes-postgres.js";
import { freshDatabase } from "../../support/services.js";
import { FIXTURES } from "./fixtures.js";

const MIGRATIONS = readdirSync(new URL("../../../lib/store/migrations", import.meta.url));

async function emptyDatabase(): Promise<string> {
  const { url, drop } = await freshDatabase();
  onTestFinished(drop);
  return url;
}

/** With a pool of its own, as a process has. */
function migrateAlone(url: string): Promise<void> {
  const database = new Database({ url });
  return migrate(database).finally(() => database.close());
}

it("runs each migration once when many start together", async () => {
  const url = await emptyDatabase();
  await Promise.all(Array.from({ length: 8 }, () => migrateAlone(url)));

  const applied = await query(url, "SELECT version::int FROM schema_version WHERE version > 0 ORDER BY 1");
  expect(applied).toEqual(MIGRATIONS.map((_, index) => ({ version: index + 1 })));
});

it("leaves nothing of an upgrade that fails midway", async () => {
  const url = await emptyDatabase();
  await query(url, "CREATE TABLE watches ()");

  await expect(migrateAlone(url)).rejects.toThrow("already exists");
  const tables = await query(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
  expect(tables).toEqual([{ tablename: "watches" }]);
});

it("refuses to start on a schema newer than it knows", async () => {
  const url = await emptyDatabase();
  await migrateAlone(url);
  await query(url, `INSERT INTO schema_version (version) VALUES (${MIGRATIONS.length + 1})`);

  const env = { DATABASE_URL: url, TEMPORAL_ADDRESS: String(process.env.TEST_TEMPORAL_ADDRESS) };
  await expect(RoleProcess.start("api", env)).rejects.toThrow(/exited with [1-9].*Upgrade\s+Soundcheck/s);
});

it.each([
  ["SELECT 1", []],
  ["DELETE FROM documents", [{ number: 5 }]],
])("forgets just the turns of 0.1.0 that cite a document which is gone (%s)", async (before, outdated) => {
  const url = await emptyDatabase();
  await query(url, readFileSync(join(FIXTURES, "0.1.0", "database.sql"), "utf8"));
  await query(url, before);
  await migrateAlone(url);
  expect(await query(url, "SELECT number FROM turns WHERE outdated_at IS NOT NULL")).toEqual(outdated);
});

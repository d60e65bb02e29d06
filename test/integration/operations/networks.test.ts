import { randomUUID } from "node:crypto";
import { expect, it, onTestFinished } from "vitest";
import { examinePostgres, postgresOutcome } from "../../../cli/doctor/servers.js";
import { Database } from "../../../lib/store/database.js";
import { migrate } from "../../../lib/store/migrate.js";
import { hasVectorSupport, vectorProblem } from "../../../lib/store/vectors.js";
import { startGoogle } from "../../stand-ins/google.js";
import { startGroq } from "../../stand-ins/groq.js";
import { startProxy, startTlsPostgres } from "../../stand-ins/network.js";
import { startOpenAi } from "../../stand-ins/openai.js";
import { startTavily } from "../../stand-ins/tavily.js";
import { query } from "../../support/processes-postgres.js";
import { freshDatabase } from "../../support/services.js";
import { QUIET } from "../../support/stack.js";
import { userWith } from "../cli/command.js";
import { temporaryFolder } from "../local/homes.js";

it("calls vendors through the proxy, and loopback never", async () => {
  const vendors = {
    groq: await startGroq({ transcript: "Hello." }),
    google: await startGoogle(),
    model: await startOpenAi({ reply: () => ({ ready: true }) }),
    tavily: await startTavily({ results: () => [] }),
  };
  const proxy = await startProxy();
  const env = { ...QUIET, http_proxy: proxy.url, https_proxy: proxy.url.replace("http://", "") };
  for (const [name, vendor] of Object.entries(vendors)) {
    onTestFinished(vendor.close);
    for (const [setting, value] of Object.entries<string>(vendor.env))
      env[setting] = value.replace("//127.0.0.1", `//${name}.test`);
  }
  const { checks } = await userWith({
    ...env,
    EMBEDDING_BASE_URL: `${vendors.model.url}/v1`,
    TEMPORAL_ADDRESS: process.env.TEST_TEMPORAL_ADDRESS,
  }).json("doctor");

  expect(checks).toContainEqual(expect.objectContaining({ name: "Temporal", state: "ok" }));
  expect([...proxy.hosts].sort()).toEqual(["google.test", "groq.test", "model.test", "tavily.test"]);
  expect(vendors.model.calls.map(({ path }) => path)).toContain("/v1/embeddings");
});

it("reads sslmode and sslrootcert as psql does", async () => {
  const { url, authority } = await startTlsPostgres(process.env.TEST_DATABASE_URL, temporaryFolder());
  const byName = url.replace("127.0.0.1", "localhost");
  const root = `sslrootcert=${authority}`;

  for (const good of [
    `${url}?sslmode=require`,
    `${url}?sslmode=no-verify`,
    `${url}?sslmode=verify-ca&${root}`,
    `${byName}?sslmode=verify-full&${root}`,
  ])
    expect((await examinePostgres(good)).version, good).toMatch(/^\d+/);
  for (const bad of [
    `${url}?sslmode=verify-full&${root}`,
    `${byName}?sslmode=verify-full`,
    `${byName}?sslrootcert=system`,
    `${byName}?sslmode=verify-full&${root}.missing`,
    `${process.env.TEST_DATABASE_URL}?sslmode=require`,
  ])
    await expect(examinePostgres(bad), bad).rejects.toThrow("Check sslmode and sslrootcert");
});

it("runs without the right to create extensions, and says what an administrator must do", async ({
  skip,
}) => {
  const admin = await freshDatabase();
  const role = `role_${randomUUID().slice(0, 8)}`;
  await query(admin.url, `CREATE ROLE ${role} LOGIN PASSWORD 'test'; GRANT ALL ON SCHEMA public TO ${role}`);
  const url = Object.assign(new URL(admin.url), { username: role, password: "test" }).href;
  const [before, after] = [new Database({ url }), new Database({ url })];
  onTestFinished(async () => {
    await Promise.all([before.close(), after.close()]);
    await admin.drop();
    await query(process.env.TEST_DATABASE_URL, `DROP ROLE ${role}`);
  });
  skip((await examinePostgres(admin.url)).vectorProblem !== null, "This Postgres lacks pgvector.");

  await migrate(before);
  const remedy = expect.stringContaining("administrator run CREATE EXTENSION vector");
  expect(await vectorProblem(before)).toEqual(remedy);
  expect(postgresOutcome(await examinePostgres(url))).toEqual({ state: "note", detail: remedy });

  await query(admin.url, "CREATE EXTENSION vector");
  expect(await hasVectorSupport(after)).toBe(true);
  expect(postgresOutcome(await examinePostgres(url)).state).toBe("ok");
});

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@temporalio/client";
import { expect, it, onTestFinished } from "vitest";
import { type ConversationClient, Soundcheck } from "../../../client/index.js";
import { watchScheduleId } from "../../../workflows/definitions.js";
import { hang } from "../../stand-ins/server.js";
import { startRoles } from "../../support/processes.js";
import { postgresTool, query } from "../../support/processes-postgres.js";
import { allEvents, named, PRICING, useScriptedStack } from "../../support/scripted-stack.js";
import { freshDatabase, freshNamespace } from "../../support/services.js";

const world = useScriptedStack();
const eventually = (read: () => unknown) => expect.poll(read, { timeout: 50_000, interval: 200 });
const soundOf = async (talk: ConversationClient, id: string) =>
  Buffer.from(await (await talk.audio(id)).arrayBuffer()).toString("base64");

/** The commands of docs/operations.md, into an empty database beside an empty Temporal. */
async function backUpAndRestore() {
  const folder = await mkdtemp(join(tmpdir(), "soundcheck-backup-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const file = join(folder, "soundcheck.dump");
  await postgresTool("pg_dump", world.stack.database.url, ["--format=custom", `--file=${file}`]);
  await world.stack.stopWorker();
  world.model.reset();

  const [{ url, drop }, { namespace }] = await Promise.all([freshDatabase(), freshNamespace()]);
  onTestFinished(drop);
  await postgresTool("pg_restore", url, ["--no-owner", "--single-transaction", file]);
  // The backup is an hour old, so the sweeps need not wait for its rows to fall quiet.
  await query(
    url,
    `UPDATE turns SET signalled_at = signalled_at - interval '1 hour';
     UPDATE watches SET synced_at = synced_at - interval '1 hour'`,
  );
  const roles = await startRoles({ ...world.stack.env, DATABASE_URL: url, TEMPORAL_NAMESPACE: namespace });
  onTestFinished(async () => void (await roles.stop()));
  const { connection } = world.stack.temporal;
  return { client: new Soundcheck({ url: roles.url }), temporal: new Client({ connection, namespace }) };
}

it("comes back whole from one Postgres dump, with an empty Temporal", async () => {
  const before = world.talk();
  const document = await before.addDocument("pricing.txt", new TextEncoder().encode(PRICING.text));
  const first = await before.ask("What is Tidewatch?");
  const sound = await soundOf(before, first.id);
  const watch = await before.watch({ question: "Is Tidewatch still maintained?", every: "7d" });
  const { id: key } = await before.state();
  const busy = world.talk();
  world.model.reset();
  world.model.failNext(hang, { when: named("research") });
  const open = await busy.submit("Who designed Tidewatch?");
  await eventually(() => world.model.calls.some(named("research"))).toBe(true);
  world.search.reset();

  const { client, temporal } = await backUpAndRestore();

  const resumed = await allEvents(client.conversation("ada", busy.name.topic), open.id);
  expect(resumed.at(-1)?.data).toMatchObject({ status: "done", validation: { validated: true } });
  expect([world.prompts("plan"), world.search.calls]).toEqual([[], []]);

  const schedule = temporal.schedule.getHandle(watchScheduleId(key, watch.id));
  await eventually(() => schedule.describe()).toMatchObject({ state: { paused: false } });

  const after = client.conversation("ada", before.name.topic);
  expect(await after.watches()).toEqual([watch]);
  expect(await after.turn(first.id)).toEqual(first);
  expect(await soundOf(after, first.id)).toBe(sound);
  expect(await after.documentText(document.id)).toContain(PRICING.text);
  expect(await after.ask("What does the hosted plan of it cost?", { scope: "documents" })).toMatchObject({
    number: 2,
    queries: expect.arrayContaining(["What does the hosted plan of Tidewatch cost?"]),
    research: { sources: [{ documentId: document.id }] },
  });
}, 180_000);

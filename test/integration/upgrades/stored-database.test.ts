import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { type ConversationClient, Soundcheck } from "../../../client/index.js";
import { exportSchema } from "../../../lib/contract/export.js";
import { colleague } from "../../stand-ins/colleague.js";
import { startOpenAi } from "../../stand-ins/openai.js";
import { startSpeechServer } from "../../stand-ins/speech-server.js";
import { startRoles } from "../../support/processes.js";
import { query } from "../../support/processes-postgres.js";
import { allEvents } from "../../support/scripted-stack.js";
import { freshDatabase, freshNamespace } from "../../support/services.js";
import { measureAudio } from "../../support/sound.js";
import { FEED_SECRET, FIXTURES, recordedVersions, TOKEN } from "./fixtures.js";

describe.each(recordedVersions())("the database of %s", (version) => {
  const read = (file: string) => readFileSync(join(FIXTURES, version, file), "utf8");
  const { exportedAt, ...recorded } = JSON.parse(read("export.json"));
  const cleanups: (() => Promise<unknown>)[] = [];
  let client: Soundcheck;
  let talk: ConversationClient;

  beforeAll(async () => {
    const [database, temporal, model, speech] = await Promise.all([
      freshDatabase(),
      freshNamespace(),
      startOpenAi({ reply: colleague() }),
      startSpeechServer(),
    ]);
    cleanups.push(database.drop, model.close, speech.close);
    await query(database.url, read("database.sql"));
    const roles = await startRoles({
      ...model.env,
      ...speech.env,
      DATABASE_URL: database.url,
      TEMPORAL_ADDRESS: temporal.address,
      TEMPORAL_NAMESPACE: temporal.namespace,
    });
    cleanups.push(roles.stop);
    client = new Soundcheck({ url: roles.url, token: TOKEN });
    talk = client.conversation(recorded.user, recorded.topic);
  }, 120_000);
  afterAll(async () => {
    for (const cleanUp of cleanups.reverse()) await cleanUp();
  });

  it("reads as it did then", async () => {
    const now = exportSchema.parse(JSON.parse(await talk.export("json")));
    expect(now).toMatchObject(recorded);
    for (const turn of now.turns) expect((await allEvents(talk, turn.id)).at(-1)?.data).toEqual(turn);
    const [clip] = now.turns.flatMap(({ audio }) => audio);
    const sound = await measureAudio(new Uint8Array(await (await client.clipAudio(clip)).arrayBuffer()));
    expect(sound.playedMs).toBeCloseTo(clip.durationMs, -3);
    expect(await talk.documentText(now.documents[0].id)).toContain("40 dollars");
    expect(await talk.watches()).toMatchObject([{ paused: true, lastRun: { turnId: expect.any(String) } }]);
  });

  it("keeps its token and its feed's address", async () => {
    expect((await fetch(`${client.url}/v1/users`)).status).toBe(401);
    expect(await (await fetch(`${client.url}/feeds/${FEED_SECRET}/feed.xml`)).text()).toContain("<enclosure");
  });

  it("goes on: a follow-up in context, from a stored document", async () => {
    expect(await talk.ask("What does the hosted plan of it cost?")).toMatchObject({
      number: recorded.turns.length + 1,
      queries: expect.arrayContaining(["What does the hosted plan of Tidewatch cost?"]),
      research: { answer: expect.stringContaining("40 dollars") },
    });
  });

  it("finishes the turns that were open", async () => {
    const busy = client.conversation(recorded.user, "busy");
    const { turns } = await busy.turns();
    const ends = await Promise.all(turns.map(async ({ id }) => (await allEvents(busy, id)).at(-1)?.data));
    expect(ends).toMatchObject([
      { status: "done", research: { answer: expect.stringContaining("Okafor") } },
      { status: "done" },
    ]);
  });
});

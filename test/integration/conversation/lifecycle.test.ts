import { MockActivityEnvironment } from "@temporalio/testing";
import { expect, it } from "vitest";
import { oldTaskInterceptor } from "../../../activities/release-0.1.js";
import { planningActivities } from "../../../activities/researcher/planning.js";
import { beginDeletion } from "../../../lib/store/deletion.js";
import { acceptTurn } from "../../../lib/store/turns/accept.js";
import { expireAudio } from "../../../lib/store/turns/clips.js";
import { reportStatus } from "../../../lib/store/turns/progress.js";
import { LateWriteError, writeToTurn } from "../../../lib/store/turns/writer.js";
import { hang } from "../../stand-ins/server.js";
import { allEvents, named, TIDEWATCH, useScriptedStack } from "../../support/scripted-stack.js";

const world = useScriptedStack();
const QUESTION = "What is Tidewatch?";
const FOLLOW_UP = "Who designed it?";
const eventually = (read: () => unknown) => expect.poll(read, { timeout: 50_000, interval: 200 });
const workflow = (id: string) => world.stack.temporal.workflow.getHandle(id);
const exists = (id: string) =>
  workflow(id)
    .describe()
    .then(
      () => true,
      () => false,
    );

async function hangingTurn() {
  world.model.failNext(hang, { when: named("research") });
  const talk = world.talk();
  const turn = await talk.submit(QUESTION);
  await eventually(() => world.model.calls.some(named("research"))).toBe(true);
  return { talk, turn };
}

it("answers questions sent together in order, each once however often it is sent", async () => {
  const talk = world.talk();
  const send = () =>
    Promise.all(Array.from({ length: 6 }, (_, n) => talk.submit(`Why ${n}?`, { idempotencyKey: `k${n}` })));
  const accepted = await send();
  await allEvents(talk, accepted.find(({ number }) => number === 6).id);

  expect((await send()).map((turn) => turn.id)).toEqual(accepted.map((turn) => turn.id));
  const { turns } = await talk.turns();
  expect(turns.map(({ status }) => status)).toEqual(Array(6).fill("done"));
  expect(turns.map(({ endedAt }) => endedAt)).toEqual(turns.map(({ endedAt }) => endedAt).sort());
});

it("cancels a queued and a running turn, aborts the vendor's call, and goes on", async () => {
  const { talk, turn } = await hangingTurn();
  const queued = await talk.submit("Never asked?");
  expect((await talk.state()).pending.map(({ id }) => id)).toEqual([turn.id, queued.id]);

  expect((await talk.cancel(queued.id)).status).toBe("cancelled");
  await expect(talk.fork({ topic: "too soon", afterTurn: 2 })).rejects.toThrow("Turn 1 has not ended");
  expect((await talk.cancel(turn.id)).status).toBe("cancelled");
  await eventually(() => world.model.calls.find(named("research"))?.aborted).toBe(true);

  const next = await talk.ask(QUESTION);
  expect(next).toMatchObject({ number: 3, status: "done" });
  expect(await talk.cancel(next.id)).toEqual(next);
  expect(world.prompts("plan").map(({ question }) => question)).not.toContain("Never asked?");
});

it("refuses the writes of a superseded attempt, and of an ended turn", async () => {
  const { talk, turn } = await hangingTurn();
  const write = (attempt: number) =>
    writeToTurn(world.stack.database, { turnId: turn.id, step: { id: "step", attempt } }, (sql) =>
      reportStatus(sql, turn.id, { message: `attempt ${attempt}` }),
    );
  await write(2);
  await expect(write(1)).rejects.toThrow(LateWriteError);
  await talk.cancel(turn.id);
  await expect(write(3)).rejects.toThrow(LateWriteError);

  const messages = (await allEvents(talk, turn.id)).map(({ data }) => data.message ?? "");
  expect(messages.filter((message) => message.startsWith("attempt"))).toEqual(["attempt 2"]);
});

it("answers a question whose signal was never sent", async () => {
  const talk = world.talk();
  const asked = { question: QUESTION, options: {} };
  const { turnId } = await world.stack.database.transaction((sql) =>
    acceptTurn(sql, talk.name, asked, { mostQueued: 10, dailyTokens: null }),
  );
  expect((await allEvents(talk, turnId)).at(-1)?.data.status).toBe("done");
});

it("reads the past with no worker, and answers what waited once one is back", async () => {
  const talk = world.talk();
  const first = await talk.ask(QUESTION);
  await world.stack.stopWorker();
  const waiting = await talk.submit(FOLLOW_UP);

  expect(await talk.state()).toMatchObject({ health: "no-worker", turnCount: 1, pending: [{ number: 2 }] });
  expect((await talk.audio(first.id)).size).toBeGreaterThan(1_000);
  expect((await fetch(`${world.stack.url}/readyz`)).status).toBe(503);

  await world.stack.restartWorker();
  expect((await allEvents(talk, waiting.id)).at(-1)?.data.queries[0]).toBe("Who designed Tidewatch?");
});

it("gives each event once through a restart of the API", async () => {
  const { talk, turn } = await hangingTurn();
  const ids: number[] = [];
  for await (const { id } of talk.events(turn.id)) {
    ids.push(id);
    if (id === 3) await world.stack.restartApi().then(() => talk.cancel(turn.id));
  }
  expect(ids).toEqual((await allEvents(talk, turn.id)).map(({ id }) => id));
});

it("rebuilds a terminated conversation from the archive", async () => {
  const talk = world.talk();
  await talk.ask(QUESTION);
  await workflow((await talk.state()).id).terminate();

  expect(await talk.ask(FOLLOW_UP)).toMatchObject({
    number: 2,
    queries: expect.arrayContaining(["Who designed Tidewatch?"]),
  });
});

it("tells of a revision once, though its step is repeated", async () => {
  const { talk, turn } = await hangingTurn();
  const { planRevision } = planningActivities({
    database: world.stack.database,
    policy: { dailyTokens: null },
  });
  const validations = [{ gaps: [{ text: "Who pays?" }], claims: [] }];
  const task = { turn, plan: { standalone: QUESTION }, round: 2, validations };
  const repeat = () => new MockActivityEnvironment({ isLocal: true }).run(planRevision, task);
  expect([await repeat(), await repeat()]).toEqual([["Who pays?"], ["Who pays?"]]);

  await talk.cancel(turn.id);
  expect((await allEvents(talk, turn.id)).filter(({ data }) => data.status === "revising")).toHaveLength(1);
});

it("fills in from the archive a task that release 0.1.0 left in flight", async () => {
  const { id, research, validation } = await world.talk().ask(QUESTION);
  const interceptors = [oldTaskInterceptor(world.stack.database)];
  const received = (activityType: string, task: unknown) =>
    new MockActivityEnvironment({ activityType }, { interceptors }).run(async (given) => given, task);
  const turn = { id, number: 1, question: QUESTION, askedOn: expect.any(String) };
  const draft = { answer: research.answer };

  expect(await received("transcribe", id)).toMatchObject({ turn });
  expect(await received("validate", { turnId: id, round: 1 })).toMatchObject({
    turn,
    draft,
    validations: [],
  });
  expect(await received("research", { turn: { id }, round: 2 })).toMatchObject({
    turn,
    previous: { draft },
    looks: [],
  });
  expect(await received("summarize", { turnId: id, keptRound: 1 })).toMatchObject({
    kept: { draft, validation },
  });
  expect(await received("speak", id)).toBe(id);
});

it("deletes a conversation mid-turn: its rows, its workflows, and nobody else's", async () => {
  const neighbour = world.talk();
  await neighbour.ask(QUESTION);
  world.model.reset();
  const { talk } = await hangingTurn();
  await talk.addDocument("notes.txt", new TextEncoder().encode(TIDEWATCH.text));
  const { id } = await talk.state();

  await talk.delete();
  await expect(talk.state()).rejects.toMatchObject({ status: 404 });
  expect(await world.stack.database.rows("SELECT FROM documents")).toEqual([]);
  await eventually(() => Promise.all([id, `${id}/turn-1`].map(exists))).toEqual([false, false]);
  expect((await neighbour.state()).turnCount).toBe(1);
  expect(await talk.ask(QUESTION)).toMatchObject({ number: 1, status: "done" });
}, 90_000);

it("finishes a deletion that a crash cut short", async () => {
  const talk = world.talk();
  await talk.ask(QUESTION);
  const { id } = await talk.state();
  const { database } = world.stack;
  await beginDeletion(database, id);
  await expect(talk.submit(QUESTION)).rejects.toMatchObject({ status: 409 });

  await database.rows(
    "UPDATE conversations SET deleting_since = now() - interval '1 minute' WHERE key = $1",
    [id],
  );
  await eventually(() => database.rows("SELECT FROM conversations WHERE key = $1", [id])).toEqual([]);
});

it("drops old audio and keeps the words", async () => {
  const talk = world.talk();
  const { id, audio } = await talk.ask(QUESTION);
  const { database } = world.stack;
  await database.rows("UPDATE clips SET spoken_at = now() - interval '31 days' WHERE id = $1", [audio[0].id]);
  await expireAudio(database, 30);

  expect(await talk.turn(id)).toMatchObject({ audio: audio.slice(1), missingClips: 1 });
});

import { expect, it } from "vitest";
import type { ConversationClient } from "../../../client/index.js";
import { conversationKey } from "../../../lib/contract/names.js";
import { watchScheduleId } from "../../../workflows/definitions.js";
import { tavilyFaults } from "../../stand-ins/tavily.js";
import { allEvents, LICENCE, PRICING, page, useScriptedStack } from "../../support/scripted-stack.js";

const world = useScriptedStack({ MIN_WATCH_SECONDS: "1" });
const question = "What does the hosted plan of Tidewatch cost?";
const DEARER = page("pricing", PRICING.text.replace("40", "55"));
const eventually = (read: () => unknown) => expect.poll(read, { timeout: 50_000, interval: 200 });
const schedule = (key: string, id: string) => world.stack.temporal.schedule.getHandle(`${key}/watch-${id}`);

async function runNow(talk: ConversationClient, id: string) {
  const { lastRun } = await talk.controlWatch(id, "run");
  return (await allEvents(talk, lastRun.turnId)).at(-1).data;
}

it.each(["openai", "none"])("tells a change, and nothing else (model: %s)", async (LLM_PROVIDER) => {
  await world.stack.restartWorker({ LLM_PROVIDER });
  world.results = () => [PRICING];
  const talk = world.talk();
  await talk.ask(question);
  const { id } = await talk.watch({ question, cron: "0 8 1 1 *", timeZone: "Europe/Lisbon" });
  const episodes = async () =>
    (await (await fetch(`${world.stack.url}${talk.path}/feed.xml`)).text()).split("<item>").length - 1;

  world.speech.reset();
  expect(await runNow(talk, id)).toMatchObject({
    status: "done",
    audio: [],
    changes: { added: [], changed: [] },
  });
  expect([world.speech.calls.length, await episodes()]).toEqual([0, 1]);

  world.results = () => [DEARER];
  const changed = await runNow(talk, id);
  expect(changed.changes).toEqual({
    added: [],
    changed: [{ before: PRICING.text, after: DEARER.text }],
    contradicted: [],
  });
  expect(changed.audio[0].text).toBe(`This has changed: ${DEARER.text}`);

  expect((await runNow(talk, id)).audio).toEqual([]);
  expect([(await talk.watches())[0].lastRun?.outcome, await episodes()]).toEqual(["unchanged", 2]);
});

it("tells each turn of an alert that goes green, red, green, red", async () => {
  const alert = (level: string) => `The flood alert for the harbour is ${level}.`;
  world.results = () => [page("alerts", alert("green"))];
  const talk = world.talk();
  const asked = "What is the flood alert for the harbour?";
  await talk.ask(asked);
  const { id } = await talk.watch({ question: asked, every: "1d" });

  for (const [before, after] of [
    ["green", "red"],
    ["red", "green"],
    ["green", "red"],
  ]) {
    world.results = () => [page("alerts", alert(after))];
    expect((await runNow(talk, id)).changes.changed).toEqual([
      { before: alert(before), after: alert(after) },
    ]);
  }
});

it("tells which earlier claim a new source contradicts, though the new answer is silent on it", async () => {
  await world.stack.restartWorker({ LLM_PROVIDER: "openai" });
  world.results = () => [PRICING];
  const talk = world.talk();
  await talk.ask(question);
  const { id } = await talk.watch({ question, every: "1d" });
  world.results = () => [DEARER, LICENCE];
  world.script.research = ({ passages }) => {
    const { n } = passages.find(({ text }) => text === LICENCE.text);
    return { spoken: LICENCE.text, answer: `${LICENCE.text} [${n}]`, keyFacts: [] };
  };

  const { changes, audio } = await runNow(talk, id);
  expect(changes).toEqual({
    added: [LICENCE.text],
    changed: [],
    contradicted: [{ before: PRICING.text, after: DEARER.text }],
  });
  expect(audio[0].text).toBe(`This no longer holds: ${PRICING.text}`);
});

it("never takes a failed search for no news", async () => {
  world.results = () => [PRICING];
  const talk = world.talk();
  await talk.addDocument("prices.txt", new TextEncoder().encode(PRICING.text));
  await talk.ask(question);
  const { id } = await talk.watch({ question, every: "1d" });
  world.search.failNext(tavilyFaults.quota(), { times: 9 });

  expect(await runNow(talk, id)).toMatchObject({
    status: "failed",
    error: expect.stringContaining("search failed"),
  });
  expect((await talk.watches())[0].lastRun?.outcome).toBe("failed");
});

it("runs on its schedule, one run at a time, and goes with its conversation", async () => {
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  world.results = () => held.then(() => [PRICING]);
  const talk = world.talk();
  const { id } = await talk.watch({ question, every: "1s" });
  const handle = schedule((await talk.state()).id, id);

  await eventually(async () => (await handle.describe()).info.numActionsTaken).toBeGreaterThanOrEqual(3);
  expect(await talk.controlWatch(id, "pause")).toMatchObject({ paused: true, nextRunAt: null });
  expect((await talk.turns()).turns).toMatchObject([{ askedBy: "watch", question }]);
  release();
  await eventually(async () => (await talk.watches())[0].lastRun?.outcome).toBe("changed");

  await talk.delete();
  await expect(handle.describe()).rejects.toThrow();
});

it("restores a schedule that Temporal lost", async () => {
  const talk = world.talk();
  const { id, nextRunAt } = await talk.watch({ question, every: "6h" });
  const handle = schedule((await talk.state()).id, id);
  await handle.delete();
  await world.stack.database.rows("UPDATE watches SET synced_at = now() - interval '1 hour'");

  await eventually(() =>
    handle.describe().then(
      ({ info }) => info.nextActionTimes[0].toISOString(),
      () => null,
    ),
  ).toBe(nextRunAt);
});

it("gives a watch of the longest names a schedule whose ids fit Temporal's tables", async () => {
  const talk = world.stack.client.conversation("u".repeat(100), "t".repeat(100));
  const watches = [await talk.watch({ question, every: "1d" }), await talk.watch({ question, every: "2d" })];
  const ids = watches.map(({ id }) => watchScheduleId(conversationKey(talk.name), id));
  const { scheduleId, action } = await world.stack.temporal.schedule.getHandle(ids[0]).describe();

  expect(ids[0]).not.toBe(ids[1]);
  expect(`temporal-sys-scheduler:${scheduleId}`.length).toBeLessThanOrEqual(255);
  expect(`${action.workflowId}-2026-01-01T00:00:00Z`.length).toBeLessThanOrEqual(255);
  await talk.deleteWatch(watches[0].id);
  await expect(world.stack.temporal.schedule.getHandle(ids[0]).describe()).rejects.toThrow();
});

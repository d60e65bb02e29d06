import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { describe, expect, it } from "vitest";
import { ensureTemporal } from "../../../lib/local/programs/temporal.js";
import { openAiFaults } from "../../stand-ins/openai-faults.js";
import { hang } from "../../stand-ins/server.js";
import { allEvents, named, useScriptedStack } from "../../support/scripted-stack.js";
import { COMMAND, flagsOf, userWith } from "../cli/command.js";

const world = useScriptedStack({ TTS_PROVIDER: "none" });
const QUESTION = "What is Tidewatch?";
const eventually = (read: () => unknown) => expect.poll(read, { timeout: 50_000, interval: 200 });
const workflow = (id: string, runId?: string) => world.stack.temporal.workflow.getHandle(id, runId);
const statuses = async (talk) => (await talk.turns()).turns.map(({ status }) => status);
const wrongKey = () => world.model.failNext(openAiFaults.wrongKey(), { when: named("plan") });

function signal(workflowId: string, ...signalArgs: unknown[]) {
  const options = { workflowId, taskQueue: "soundcheck", signal: "question", signalArgs };
  return world.stack.temporal.workflow.signalWithStart("conversation", options);
}

/** To the first workflow task that ended after the event that `after` picks. */
async function reset(workflowId: string, after = (_event) => true, more = {}) {
  const { events } = await workflow(workflowId).fetchHistory();
  const point = events
    .slice(events.findIndex(after))
    .find((event) => event.workflowTaskCompletedEventAttributes);
  const { runId } = await world.stack.temporal.workflowService.resetWorkflowExecution({
    namespace: world.stack.temporal.options.namespace,
    workflowExecution: { workflowId },
    workflowTaskFinishEventId: point.eventId,
    requestId: randomUUID(),
    ...more,
  });
  return runId;
}

/** A payload as the Web UI's "Human Readable" download has it. */
function speltOut(_key: string, value) {
  if (value?.metadata?.encoding !== btoa("json/plain")) return value;
  return {
    metadata: { encoding: "json/plain" },
    data: JSON.parse(Buffer.from(value.data, "base64").toString()),
  };
}

it("does what docs/temporal.md says", async () => {
  const page = readFileSync(new URL("../../../docs/temporal.md", import.meta.url), "utf8");
  const commands = [...page.matchAll(/```sh\n(.*?)```/gs)].map(([, command]) => command);
  const [start, ask, transcript, malformed, list, show, listFailed, resetTurn, replay, ...rest] = commands;
  const { folder, env, write } = userWith({
    ...world.stack.env,
    PROGRAM: await ensureTemporal(() => {}),
    COMMAND,
  });
  const programs = 'temporal() { "$PROGRAM" "$@"; }; soundcheck() { node "$COMMAND" "$@"; }';
  const run = async (command: string) =>
    (await promisify(execFile)("sh", ["-ec", `${programs}\n${command}`], { cwd: folder, env })).stdout;
  const talk = world.stack.client.conversation("Ada", "Tides");
  expect(rest).toEqual([]);

  for (const command of [start, ask, ask, malformed]) await run(command);
  await eventually(() => run(transcript)).toMatch(
    /"number":2,"question":"Who designed it\?".*holds no question/,
  );
  expect((await talk.turns()).turns).toMatchObject([
    { question: QUESTION, status: "done" },
    { options: { recency: "year" }, queries: expect.arrayContaining(["Who designed Tidewatch?"]) },
  ]);
  expect(await talk.state()).toMatchObject({ answeredBy: "workflow", turnCount: 2 });
  await eventually(() => run(list)).toContain("ada:tides");
  expect(await run(show)).toMatch(/What is Tidewatch\?.*sensor readings.*supported.*exchanges/s);

  wrongKey();
  expect((await talk.ask("When was it designed?")).status).toBe("failed");
  await eventually(() => run(listFailed)).toContain("ada:tides/turn-3");
  await run(resetTurn);
  expect(await workflow("ada:tides/turn-3").result()).toMatchObject({ status: "done" });
  expect((await talk.turns()).turns.slice(2)).toMatchObject([
    { status: "failed", retryOf: null },
    { status: "done", retryOf: 3, question: "When was it designed?" },
  ]);

  expect(await run(replay)).toContain("✓ ada:tides/turn-1");
  const readable = JSON.stringify(JSON.parse(await run("cat history.json"), speltOut));
  expect(readable).toContain(QUESTION);
  write("readable.json", readable);
  expect(await run("soundcheck replay readable.json")).toContain("✓ ada:tides/turn-1");
});

it("keeps one order for questions from signals and from HTTP", async () => {
  const talk = world.stack.client.conversation("ada", "order");
  for (const n of [1, 3]) {
    await signal("ada:order", `Why ${n}?`);
    await talk.submit(`Why ${n + 1}?`);
  }
  await eventually(() => statuses(talk)).toEqual(Array(4).fill("done"));
  expect((await talk.turns()).turns.map(({ question }) => question).join(" ")).toBe(
    "Why 1? Why 2? Why 3? Why 4?",
  );
});

it.each([
  ["ada:blank", " ", "question: is empty"],
  ["ada:long", "a".repeat(100_000), "shorten it"],
  ["ada:misspelt", { question: QUESTION, scop: "documents" }, "scop"],
  ["ada:number", 7, "Send JSON"],
  ["ada:null", null, "holds no question"],
  ["Ada:Tide tables", QUESTION, "workflow id is ada:tide-tables"],
  ["ada", QUESTION, "must be user:topic"],
])("refuses the signal to %s, says why, and stores nothing", async (id, payload, reason) => {
  const handle = await signal(id, payload);
  await eventually(async () => (await handle.query("transcript")).refused).toEqual([
    expect.stringContaining(reason),
  ]);
  expect(await handle.query("state")).toBeNull();
  expect(await world.stack.database.rows("SELECT FROM conversations WHERE key = $1", [id])).toEqual([]);
});

describe("a conversation that is reset to just after turn 1 of 2", () => {
  it.each([
    ["again", {}],
    ["dropped", { resetReapplyExcludeTypes: [1] }],
  ])("agrees with the API and pays nothing, with later signals %s", async (topic, reapply) => {
    const [id, talk] = [`ada:${topic}`, world.stack.client.conversation("ada", topic)];
    for (const turns of [1, 2]) {
      await signal(id, QUESTION);
      await eventually(async () => (await workflow(id).query("transcript")).exchanges).toHaveLength(turns);
    }
    const [state, { runId: firstRun }] = [await workflow(id).query("state"), await workflow(id).describe()];
    world.model.reset();

    const resetRun = await reset(
      id,
      (event) => event.childWorkflowExecutionCompletedEventAttributes,
      reapply,
    );
    await eventually(() => workflow(id).query("state")).toEqual(state);
    expect(await talk.state()).toMatchObject({ answeredBy: "workflow", turnCount: 2 });
    expect(world.model.calls).toEqual([]);
    await signal(id, QUESTION);
    await eventually(() => statuses(talk)).toEqual(["done", "done", "done"]);

    const { runs } = await userWith(world.stack.env).json("replay", id);
    const ownRuns = runs.filter(({ workflowId }) => workflowId === id).map(({ runId }) => runId);
    expect(ownRuns.sort()).toEqual([firstRun, resetRun].sort());
  });
});

describe("running a turn again", () => {
  it("makes one new turn over HTTP, however often it is asked for, and none of a turn that is done", async () => {
    const talk = world.talk();
    wrongKey();
    const failed = await talk.ask(QUESTION, { recency: "week" });
    const [again, twice] = await Promise.all([talk.retry(failed.id), talk.retry(failed.id)]);

    expect(twice.id).toBe(again.id);
    const done = (await allEvents(talk, again.id)).at(-1)?.data;
    expect(done).toMatchObject({ status: "done", number: 2, retryOf: 1, options: { recency: "week" } });
    expect(await talk.turn(failed.id)).toEqual(failed);
    await expect(talk.retry(again.id)).rejects.toMatchObject({ status: 409 });
  });

  it("works on a cancelled turn from the command line, which Temporal lists as cancelled", async () => {
    const [talk, ada] = [world.talk(), userWith(world.stack.env)];
    world.model.failNext(hang, { when: named("plan") });
    const { id } = await talk.submit(QUESTION);
    await eventually(() => world.model.calls).toHaveLength(1);
    await talk.cancel(id);
    const turn = workflow(`${(await talk.state()).id}/turn-1`);
    await eventually(async () => (await turn.describe()).status.name).toBe("CANCELLED");

    expect(await ada.json("retry", ...flagsOf(talk))).toMatchObject({ status: "done", retryOf: 1 });
    expect((await ada.run(["retry", "9", ...flagsOf(talk)])).stderr).toContain("no turn 9");
  });

  it("is not what a reset of a done or running turn does", async () => {
    const talk = world.talk();
    world.model.failNext(hang, { when: named("research") });
    const { id } = await talk.submit(QUESTION);
    await eventually(() => world.model.calls.some(named("research"))).toBe(true);
    const turn = `${(await talk.state()).id}/turn-1`;

    await reset(turn);
    const done = (await allEvents(talk, id)).at(-1)?.data;
    await workflow(turn).result();
    await reset(turn);
    expect(await workflow(turn).result()).toMatchObject({ status: "done", answer: done.research.answer });
    expect(world.prompts("plan")).toHaveLength(1);
    expect(await talk.ask(QUESTION)).toMatchObject({ number: 2, status: "done" });
  });
});

it("names what is wrong with a file that is no history", async () => {
  const ada = userWith({});
  for (const content of ["<html>", "{}"]) {
    const { code, stderr } = await ada.run(["replay", ada.write("history.json", content)]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("Download it from Temporal's Web UI")]);
  }
});

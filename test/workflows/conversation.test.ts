import { randomUUID } from "node:crypto";
import { ApplicationFailure } from "@temporalio/activity";
import { expect, it } from "vitest";
import { eventually, untilCancelled, useStubbedWorker } from "./stubs.js";

const world = useStubbedWorker();

async function begin() {
  const key = `ada:${randomUUID()}`;
  const { firstExecutionRunId } = await world.start("conversation", key);
  const handle = world.handle(key);
  return {
    key,
    handle,
    firstExecutionRunId,
    ask: (...input: unknown[]) => handle.signal("question", ...input),
    answered: async () => (await handle.query("transcript")).exchanges.map(({ question }) => question),
    refused: async () => (await handle.query("transcript")).refused,
  };
}

it("answers signals in order, each with the memory of those before", async () => {
  const { handle, ask, answered } = await begin();
  expect(await handle.query("state")).toBeNull();
  for (const question of ["A?", "B?", "A?"]) await ask(question);

  await eventually(answered).toEqual(["A?", "B?", "A?"]);
  expect(world.calls("planQuestion").map(([{ memory }]) => memory.exchanges.length)).toEqual([0, 1, 2]);
  expect(await handle.query("state")).toMatchObject({ lastTurn: 3, queue: [] });
  expect((await handle.query("transcript")).exchanges[1]).toEqual({
    number: 2,
    question: "B?",
    answer: "Draft 1 on B?",
    score: 100,
  });
});

it("runs a question that the API accepted once, however often it is signalled, and finds one that never was", async () => {
  const { key, ask, answered } = await begin();
  const [first, , third] = ["A?", "B?", "C?"].map((payload) => world.stubs.acceptQuestion({ key, payload }));
  for (const question of [first, third, first, third]) await ask(question);

  await eventually(answered).toEqual(["A?", "B?", "C?"]);
  expect(world.calls("planQuestion")).toHaveLength(3);
});

it("refuses signals that are empty, misnamed or not JSON, keeps the last few reasons, and goes on", async () => {
  const { key, handle, ask, answered, refused } = await begin();
  for (let n = 0; n < 5; n++) await ask();
  await handle.signal("__temporal_question");
  await handle.signal("qestion", "A?");
  const notJson = { metadata: { encoding: Buffer.from("json/plain") }, data: Buffer.from("Why?") };
  await eventually(refused).toContainEqual('There is no signal "qestion". Send "question".');
  await world.client().workflowService.signalWorkflowExecution({
    namespace: "default",
    workflowExecution: { workflowId: key },
    signalName: "question",
    input: { payloads: [notJson] },
  });
  await ask("B?");

  await eventually(answered).toEqual(["B?"]);
  expect(await refused()).toHaveLength(5);
  expect((await refused()).at(-1)).toBe("Not a question.");
});

it("queues a signal while a turn runs, and goes on after that turn is cancelled, terminated or fails", async () => {
  world.overrides.planQuestion = (task) => {
    if (task.turn.number === 3) throw ApplicationFailure.nonRetryable("Wrong key.");
    return task.turn.number < 3 ? untilCancelled() : world.stubs.planQuestion(task);
  };
  const { key, handle, ask, answered } = await begin();
  for (const question of ["A?", "B?", "C?", "D?"]) await ask(question);
  await eventually(() => handle.query("state")).toMatchObject({ lastTurn: 4 });
  const { queue } = await handle.query("state");

  await eventually(() => world.calls("planQuestion")).toHaveLength(1);
  await world.handle(`${key}/turn-1`).cancel();
  await eventually(() => world.calls("planQuestion")).toHaveLength(2);
  await world.handle(`${key}/turn-2`).terminate();

  await eventually(answered).toEqual(["D?"]);
  expect(queue.map(({ turnId }) => world.endingOf(turnId))).toMatchObject([
    { status: "cancelled" },
    { status: "failed", error: expect.stringContaining("terminated") },
    { status: "failed", error: "Wrong key." },
    { status: "done" },
  ]);
  const statusOf = async (n) => (await world.handle(`${key}/turn-${n}`).describe()).status.name;
  expect(await Promise.all([1, 3, 4].map(statusOf))).toEqual(["CANCELLED", "FAILED", "COMPLETED"]);
});

it("carries its queue, memory and refusals across continue-as-new", async () => {
  const { key, ask, answered, refused, firstExecutionRunId } = await begin();
  world.overrides.openTurn = (id) => ({ ...world.stubs.openTurn(id), searchesWeb: false, speaks: false });
  const questions = Array.from({ length: 30 }, (_, n) => `Why ${n}?`);
  await ask(7);
  for (const question of questions) await ask(question);

  await eventually(answered).toEqual(questions);
  expect(await refused()).toEqual(["Not a question."]);
  expect((await world.handle(key, firstExecutionRunId).describe()).status.name).toBe("CONTINUED_AS_NEW");
});

import { expect, it } from "vitest";
import { readMetric } from "../../support/processes.js";
import { allEvents, useScriptedStack } from "../../support/scripted-stack.js";

const world = useScriptedStack({ TTS_PROVIDER: "none" });
const eventually = (read: () => unknown) => expect.poll(read, { timeout: 50_000, interval: 500 });
const stuckWorkflows = () => readMetric(world.stack.url, "soundcheck_stuck_workflows");

it("shows a workflow whose task keeps failing, and goes on once that is terminated", async () => {
  const talk = world.talk();
  await talk.ask("What is Tidewatch?");
  const { id } = await talk.state();
  expect(await stuckWorkflows()).toBe(0);

  // A workflow that the worker has no code for fails every task, as one with a bug does.
  const workflow = await world.stack.temporal.workflow.start("renamed", {
    workflowId: id,
    taskQueue: "soundcheck",
    workflowIdConflictPolicy: "TERMINATE_EXISTING",
  });
  const waiting = await talk.submit("Who designed it?");
  await eventually(() => talk.state()).toMatchObject({
    health: "stuck",
    healthDetail: expect.stringContaining(id),
    pending: [{ id: waiting.id }],
  });
  await eventually(stuckWorkflows).toBe(1);

  await workflow.terminate();
  expect((await allEvents(talk, waiting.id)).at(-1)?.data.queries[0]).toBe("Who designed Tidewatch?");
  expect(await stuckWorkflows()).toBe(0);
  expect((await talk.state()).health).toBe("ok");
}, 120_000);

import { setTimeout as delay } from "node:timers/promises";
import pLimit from "p-limit";
import type { Soundcheck } from "../../client/index.js";
import { conversationKey } from "../../lib/contract/names.js";
import type { Temporal } from "../../lib/temporal/temporal.js";
import { stateQuery } from "../../workflows/definitions.js";
import { withKeylessCluster } from "./keyless.js";
import { growth, LEVEL_MEMORY, residentMb } from "./measures.js";

const STEPS = 10;
/** At the full size, the worker's cache has been filled and turned over several times by this step. */
const WARM_STEP = 3;
const AT_ONCE = 20;

/** Ever more conversations whose workflows run and wait. */
export function idle(conversations = 10_000) {
  return withKeylessCluster(async ({ client, workers: [worker] }, temporal) => {
    const limit = pLimit(AT_ONCE);
    const perStep = Math.ceil(conversations / STEPS);
    const workerMb = [await residentMb(worker)];
    for (let step = 0; step < STEPS; step++) {
      const topics = Array.from({ length: perStep }, (_, n) => `topic ${step * perStep + n}`);
      await Promise.all(topics.map((topic) => limit(open, client, temporal, topic)));
      workerMb.push(await residentMb(worker));
      console.error(`${(step + 1) * perStep} conversations: ${workerMb.at(-1)} MB`);
    }
    const { count: running } = await temporal.client.workflow.count("ExecutionStatus = 'Running'");

    const began = performance.now();
    const { status } = await client.conversation("ada", "topic 0").ask("Is anyone there?");
    const wakeOldestMs = Math.round(performance.now() - began);
    const breaches = growth("The worker's memory", workerMb[WARM_STEP], workerMb[STEPS], LEVEL_MEMORY);
    if (status !== "done") breaches.push(`The oldest conversation's turn is ${status}.`);
    return { conversations: perStep * STEPS, running, workerMb, wakeOldestMs, breaches };
  });
}

/** Starts the workflow with no question, since a turn each would take an hour. Returns once a worker holds it. */
async function open(client: Soundcheck, { client: { workflow }, taskQueue }: Temporal, topic: string) {
  const talk = client.conversation("ada", topic);
  await talk.setDefaults({});
  const handle = await workflow.start("conversation", {
    workflowId: conversationKey(talk.name),
    taskQueue,
  });
  while ((await handle.query(stateQuery)) === null) await delay(50);
}

import { randomUUID } from "node:crypto";
import { ApplicationFailure, cancellationSignal, heartbeat } from "@temporalio/activity";
import { TestWorkflowEnvironment } from "@temporalio/testing";
import { Worker } from "@temporalio/worker";
import { afterAll, beforeAll, beforeEach, expect } from "vitest";
import { EMPTY_MEMORY } from "../../lib/conversation/memory.js";
import { ensureTemporal } from "../../lib/local/programs/temporal.js";
import { createLog } from "../../lib/telemetry/log.js";
import { installRuntime, WORKFLOW_BUNDLE } from "../../worker/runtime.js";

const TASK_QUEUE = "stubbed";

export const eventually = (read: () => unknown) => expect.poll(read, { timeout: 20_000, interval: 25 });

export const line = (speaker: string, round: number, text: string, sentence = 0) => ({
  speaker,
  round,
  text,
  sentence,
  take: null,
  language: "en",
});

/** An activity that ends only when it is cancelled. */
export function untilCancelled() {
  const beat = setInterval(heartbeat, 20);
  const signal = cancellationSignal();
  return new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason))).finally(
    () => clearInterval(beat),
  );
}

/** An archive in memory, and steps that answer every question well at once. */
function stubActivities(turns: Map<string, object>) {
  const of = (key: string) => [...turns.values()].filter((turn) => turn.key === key);
  const numbered = ({ conversationId, turnId, number, question }) => ({
    conversationId,
    turnId,
    number,
    question,
  });
  return {
    hasSearchAttributes: () => false,
    acceptQuestion({ key, payload }) {
      if (typeof payload !== "string") throw ApplicationFailure.nonRetryable("Not a question.");
      const conversationId = of(key)[0]?.conversationId ?? randomUUID();
      const turn = {
        key,
        conversationId,
        turnId: randomUUID(),
        number: of(key).length + 1,
        question: payload,
      };
      turns.set(turn.turnId, turn);
      return numbered(turn);
    },
    lastArchivedTurn: (key) => of(key).length || null,
    loadConversation: (key) => ({
      conversationId: of(key)[0].conversationId,
      lastTurn: of(key).length,
      queue: of(key).flatMap((turn) => (turn.ending ? [] : numbered(turn))),
      memory: of(key).findLast(({ ending }) => ending?.memory)?.ending.memory ?? EMPTY_MEMORY,
    }),
    openTurn(id) {
      const { ending, number, question } = turns.get(id);
      const rules = { maxRounds: 3, searchesWeb: true, speaks: true };
      return ending ? null : { id, number, question, askedBy: "text", ...rules };
    },
    endTurn(id, ending) {
      turns.get(id).ending ??= ending;
      return { error: null, memory: null, ...turns.get(id).ending, wasReset: false };
    },
    planQuestion: ({ turn }) => ({ standalone: turn.question, queries: [turn.question], language: "en" }),
    searchWeb: () => 1,
    research: ({ turn, round }) => ({
      draft: { answer: `Draft ${round} on ${turn.question}` },
      lines: [line("researcher", round, `Draft ${round}`)],
    }),
    validate: ({ round }) => ({
      validation: { score: 100, validated: true },
      lines: [line("validator", round, `Verdict ${round}`)],
    }),
    planRevision: ({ round }) => [`Query ${round}`],
    closingLines: (_, phrase) => [line("validator", 0, phrase)],
    checkLine: (_, line) => ({ lines: [line], settled: [{ text: line.text, claim: null }] }),
    speak() {},
    deliverClip() {},
    summarize: ({ turn, memory, kept }) => ({
      ...memory,
      exchanges: [
        ...memory.exchanges,
        {
          turn: turn.number,
          question: turn.question,
          answer: kept.draft.answer,
          score: kept.validation.score,
        },
      ],
    }),
  };
}

/** The real workflows on a real server, with stubs for activities. A test overrides those that it is about. */
export function useStubbedWorker() {
  const turns = new Map();
  const stubs = stubActivities(turns);
  let environment: TestWorkflowEnvironment;
  let worker: Worker;
  let running: Promise<void>;
  let calls = [];
  const world = {
    stubs,
    overrides: {},
    /** The arguments of each call of an activity. */
    calls: (name: string) => calls.filter((call) => call.name === name).map(({ args }) => args),
    endingOf: (turnId: string) => turns.get(turnId).ending,
    handle: (id: string, runId?: string) => environment.client.workflow.getHandle(id, runId),
    client: () => environment.client,
    start: (type: string, workflowId: string, ...args: unknown[]) =>
      environment.client.workflow.start(type, { workflowId, taskQueue: TASK_QUEUE, args }),
  };

  beforeAll(async () => {
    installRuntime(createLog("silent"));
    const executable = { type: "existing-path", path: await ensureTemporal(() => {}) };
    const extraArgs = ["--dynamic-config-value", "history.transferProcessorMaxPollRPS=1000"];
    environment = await TestWorkflowEnvironment.createLocal({ server: { executable, extraArgs } });
    const recorded =
      (name: string) =>
      async (...args) => {
        calls.push({ name, args });
        return (world.overrides[name] ?? stubs[name])(...args);
      };
    worker = await Worker.create({
      connection: environment.nativeConnection,
      taskQueue: TASK_QUEUE,
      workflowBundle: { codePath: WORKFLOW_BUNDLE },
      activities: Object.fromEntries(Object.keys(stubs).map((name) => [name, recorded(name)])),
      maxHeartbeatThrottleInterval: "50ms",
    });
    running = worker.run();
  });
  beforeEach(() => {
    world.overrides = {};
    calls = [];
  });
  afterAll(async () => {
    worker?.shutdown();
    await running;
    await environment?.teardown();
  });
  return world;
}

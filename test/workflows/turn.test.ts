import { randomUUID } from "node:crypto";
import { ApplicationFailure } from "@temporalio/activity";
import { describe, expect, it } from "vitest";
import { EMPTY_MEMORY } from "../../lib/conversation/memory.js";
import { eventually, line, useStubbedWorker } from "./stubs.js";

const world = useStubbedWorker();

async function runTurn() {
  const question = world.stubs.acceptQuestion({ key: randomUUID(), payload: "Why?" });
  const handle = await world.start("turn", question.turnId, { ...question, memory: EMPTY_MEMORY });
  await handle.result();
  return world.endingOf(question.turnId);
}

function scoring(...scores: number[]) {
  world.overrides.validate = ({ round }) => ({
    validation: { score: scores[round - 1], validated: scores[round - 1] >= 80 },
    lines: [],
  });
}

const said = () => world.calls("speak").map(([, { text }]) => text);

it("hands each step what the one before decided", async () => {
  expect(await runTurn()).toMatchObject({ status: "done", keptRound: 1, warnings: [] });
  expect(world.calls("searchWeb")).toMatchObject([[{ query: "Why?" }]]);
  expect(world.calls("validate")).toMatchObject([[{ draft: { answer: "Draft 1 on Why?" } }]]);
  expect(world.calls("summarize")).toMatchObject([[{ kept: { validation: { score: 100 } } }]]);
  expect(said().sort()).toEqual(["Draft 1", "Verdict 1"]);
});

describe("a weak answer", () => {
  it("is revised, with its verdicts, until it is validated", async () => {
    scoring(40, 90);
    expect(await runTurn()).toMatchObject({ keptRound: 2 });
    expect(world.calls("research")).toMatchObject([
      [{ previous: null }],
      [{ queries: ["Query 2"], previous: { validation: { score: 40 } } }],
    ]);
  });

  it("stands if the revisions that the rounds allow are worse", async () => {
    scoring(60, 20, 30, 100);
    expect(await runTurn()).toMatchObject({ keptRound: 1 });
    expect(world.calls("validate")).toHaveLength(3);
    expect(said()).toContain("earlierStands");
  });

  it("stands, with a warning, if its revision fails", async () => {
    scoring(60);
    world.overrides.research = (task) => {
      if (task.round > 1) throw ApplicationFailure.nonRetryable("No quota.");
      return world.stubs.research(task);
    };
    expect(await runTurn()).toMatchObject({
      status: "done",
      warnings: ["The answer could not be revised. No quota."],
    });
  });
});

it("tries a step again after a failure that may pass, and fails on one that will not", async () => {
  world.overrides.planQuestion = (task) => {
    if (world.calls("planQuestion").length < 3) throw ApplicationFailure.create({ nextRetryDelay: 1 });
    return world.stubs.planQuestion(task);
  };
  world.overrides.validate = () => Promise.reject(ApplicationFailure.nonRetryable("Wrong key."));

  await expect(runTurn()).rejects.toMatchObject({ cause: { type: "TurnFailed", message: "Wrong key." } });
  expect(world.calls("planQuestion")).toHaveLength(3);
  expect(world.calls("validate")).toHaveLength(1);
});

it("synthesizes sentences at once, and delivers them in order past one that fails", async () => {
  const lines = ["One", "Two", "Three"].map((text, n) => line("researcher", 1, text, n));
  world.overrides.research = (task) => ({ ...world.stubs.research(task), lines });
  world.overrides.speak = async (_, { text }) => {
    if (text === "One") await eventually(said).toContain("Verdict 1");
    if (text === "Two") throw ApplicationFailure.nonRetryable("No quota.");
  };

  expect(await runTurn()).toMatchObject({ status: "done" });
  expect(world.calls("deliverClip").map(([, { text }, failure]) => [text, failure])).toEqual([
    ["Two", "No quota."],
    ["Three", null],
    ["Verdict 1", null],
  ]);
});

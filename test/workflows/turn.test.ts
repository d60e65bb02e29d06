import { randomUUID } from "node:crypto";
import { ApplicationFailure } from "@temporalio/activity";
import { beforeEach, describe, expect, it } from "vitest";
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

describe("a line that states a fact", () => {
  const delivered = () => world.calls("deliverClip").map(([, { text }]) => text);
  beforeEach(() => {
    const lines = ["One", "Two"].map((text, n) => ({ ...line("researcher", 1, text, n), needsCheck: true }));
    world.overrides.research = (task) => ({ ...world.stubs.research(task), lines });
    world.overrides.validate = () => ({ validation: { score: 100, validated: true }, lines: [] });
  });

  it("is synthesized while it is checked, and delivered only after", async () => {
    let early = [];
    world.overrides.checkLine = async (turnId, checked) => {
      await eventually(said).toHaveLength(2);
      if (checked.text === "One") early = delivered();
      return world.stubs.checkLine(turnId, checked);
    };
    await runTurn();

    expect([early, delivered()]).toEqual([[], ["One", "Two"]]);
    expect(world.calls("speak").map(([, , isNext]) => isNext)).toEqual([false, false]);
    expect(world.calls("validate")).toMatchObject([[{ settled: [{ text: "One" }, { text: "Two" }] }]]);
  });

  it("follows a warning if its check cannot run", async () => {
    world.overrides.checkLine = (turnId, checked) =>
      checked.text === "Two"
        ? Promise.reject(ApplicationFailure.nonRetryable("No quota."))
        : world.stubs.checkLine(turnId, checked);
    await runTurn();

    expect(delivered()).toEqual(["One", expect.stringContaining("could not check"), "Two"]);
    expect(world.calls("validate")).toMatchObject([[{ settled: [{ text: "One" }] }]]);
  });

  it.each([
    ["quota", ["One", expect.stringContaining("usual voices"), "Two"], 2],
    ["auth", ["One", "Two"], 0],
  ])(
    "goes to the fallback only at a speaker's change, and not for a wrong key (%s)",
    async (kind, heard, remade) => {
      world.overrides.openTurn = (id) => ({ ...world.stubs.openTurn(id), hasFallback: true });
      world.overrides.speak = (_, { text }, __, outage) => {
        if (text === "Two" && !outage) throw ApplicationFailure.nonRetryable("Spent.", `groq: ${kind}`);
      };
      await runTurn();

      expect(delivered()).toEqual(heard);
      expect(world.calls("speak").filter(([, , , outage]) => outage === "Spent.")).toHaveLength(remade);
    },
  );
});

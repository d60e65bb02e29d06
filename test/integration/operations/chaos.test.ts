import { beforeAll, expect, it } from "vitest";
import { allAsked, allTurns, CHECKS } from "../../../bench/chaos/checks.js";
import { figuresOf } from "../../../bench/chaos/figures.js";
import type { ChaosRecord } from "../../../bench/chaos/record.js";
import { runChaos } from "../../../bench/chaos/run.js";

let record: ChaosRecord;

beforeAll(async () => {
  record = await runChaos({ seed: 1, turns: 8, kills: 4 }, () => {});
}, 400_000);

const waveOf = (record: ChaosRecord, victim: string) =>
  record.waves.find(({ kills }) => kills[0].victim === victim);
const heard = (record: ChaosRecord) => allAsked(record)[0].heard;

/** Leaves a wave with one turn's plan, its first draft and the plan again, and moves the kill among them. */
function repeatPlan(record: ChaosRecord, victim: string, killed: "in flight" | "afterwards") {
  const wave = waveOf(record, victim);
  const [plan, draft] = ["plan", "research"].map((wanted) =>
    wave.calls.find(({ kind, sabotaged }) => kind === wanted && !sabotaged),
  );
  const at = (killed === "in flight" ? plan.at : draft.at) + 1;
  wave.calls = [plan, draft, { ...plan, at: at + 1 }];
  wave.kills = [{ ...wave.kills[0], at, until: at }];
}

const SPOILERS: [keyof typeof CHECKS, string, (record: ChaosRecord) => unknown][] = [
  ["oneTurnEach", "a lost turn", ({ archive }) => archive["topic-1"].pop()],
  ["oneTurnEach", "a key that gave two turns", (record) => allAsked(record)[0].acceptedAs.push("another")],
  ["endedInOrder", "a turn that overtook", (record) => (allTurns(record)[1].endedAt = "2000")],
  ["endedInOrder", "a turn that never ended", (record) => (allTurns(record)[0].endedAt = null)],
  ["allDone", "a failed turn", (record) => (allTurns(record)[0].status = "failed")],
  ["clipsPlay", "a broken clip", (record) => (record.playedMs[allTurns(record)[0].audio[0].id] = null)],
  ["eventsWhole", "a missing event", (record) => heard(record).splice(1, 1)],
  ["eventsWhole", "a stream with no end", (record) => heard(record).pop()],
  [
    "streamsMatchTurns",
    "doubled text",
    (record) => heard(record).push(heard(record).findLast(({ event }) => event.event === "text")),
  ],
  ["paidOnce", "a finished step paid again", (record) => repeatPlan(record, "worker", "afterwards")],
  ["paidOnce", "a call that Postgres lost", (record) => repeatPlan(record, "postgres", "in flight")],
  [
    "recoversSoon",
    "a long standstill",
    (record) => {
      for (const event of waveOf(record, "worker").asked[0].heard) event.at += 60_000;
    },
  ],
];

it("loses and doubles nothing when a worker, an API, Temporal and Postgres are killed", () => {
  expect(figuresOf(record)).toMatchObject({
    kills: { worker: 1, api: 1, temporal: 1, postgres: 1 },
    turns: { done: 8 },
  });
  // Speed is for the full run to judge, on a machine that does nothing else.
  const { recoversSoon, ...promises } = CHECKS;
  expect(Object.values(promises).flatMap((check) => check(record))).toEqual([]);
});

it.each(SPOILERS)("%s notices %s", (name, _, spoil) => {
  const spoiled = structuredClone(record);
  spoil(spoiled);
  expect(CHECKS[name](spoiled)).not.toEqual([]);
});

it("excuses the repeat of a call that was in flight when its worker died", () => {
  const changed = structuredClone(record);
  repeatPlan(changed, "worker", "in flight");
  expect(CHECKS.paidOnce(changed)).toEqual([]);
});

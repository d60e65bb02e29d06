import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { TurnEvent } from "../../../client/index.js";
import {
  applyEvent,
  isRunning,
  liveTurn,
  mergeTurns,
  scoredRounds,
  shownDraft,
} from "../../../web/state/live-turn.js";
import { clip, turn, validation } from "./samples.js";

type Unnumbered = Omit<TurnEvent, "id">;

const numbered = (events: Unnumbered[]) =>
  events.map((event, index) => ({ ...event, id: index + 1 }) as TurnEvent);
const streamed = (...events: Unnumbered[]) => numbered(events).reduce(applyEvent, liveTurn(turn()));
const text = (round: number, text: string): Unnumbered => ({ event: "text", data: { round, text } });
const checked = (round: number, score: number): Unnumbered => ({
  event: "validation",
  data: { ...validation(score), round },
});

describe("a turn's events", () => {
  test("a restart drops that round's text and clips, and no other's", () => {
    const live = streamed(
      text(1, "First."),
      { event: "clip", data: clip("kept", 1) },
      text(2, "Broken"),
      { event: "clip", data: clip("voided", 2) },
      { event: "restart", data: { round: 2 } },
      text(2, "Second."),
    );
    expect(live.drafts.map(({ answer }) => answer)).toEqual(["First.", "Second."]);
    expect(live.turn.audio.map(({ id }) => id)).toEqual(["kept"]);
  });

  test("a step that the turn was listed with is not doubled by its event", () => {
    const [read, sum] = [
      { kind: "read", detail: "page 2" },
      { kind: "calculate", detail: "1 + 1" },
    ] as const;
    const events = numbered(
      [read, sum].map((step) => ({ event: "status", data: { status: "researching", message: "", step } })),
    );
    expect(events.reduce(applyEvent, liveTurn(turn({ steps: [read] }))).turn.steps).toEqual([read, sum]);
  });

  test("a weak draft stays on show until its revision has words", () => {
    const weak = [
      text(1, "Weak."),
      checked(1, 40),
      { event: "sources", data: { round: 2, sources: [] } } as const,
    ];
    expect(shownDraft(streamed(...(weak as Unnumbered[])))).toMatchObject({
      answer: "Weak.",
      validation: { score: 40 },
    });
    const revised = streamed(...(weak as Unnumbered[]), text(2, "Better"));
    expect(shownDraft(revised)).toMatchObject({ answer: "Better", validation: null });
    expect(scoredRounds(revised)).toEqual([{ round: 1, answer: "Weak.", score: 40, validated: false }]);
  });

  test("the end replaces what streamed with the kept round", () => {
    const research = { answer: "First.", keyFacts: [], sources: [], spoken: "" };
    const end = turn({ status: "done", research, validation: validation(60) });
    const live = streamed(
      text(1, "First."),
      text(2, "Worse."),
      { event: "end", data: end },
      text(2, "Late."),
    );
    expect(shownDraft(live)).toMatchObject({ answer: "First.", validation: { score: 60 } });
  });

  test("a status brings the heard question and adds queries, but does not end the turn", () => {
    const live = streamed(
      {
        event: "status",
        data: { status: "researching", message: "Heard", question: "Why?", queries: ["a"] },
      },
      { event: "status", data: { status: "done", message: "Done", queries: ["a", "b"] } },
    );
    expect(live.turn).toMatchObject({ question: "Why?", queries: ["a", "b"] });
    expect(isRunning(live)).toBe(true);
  });

  test("a stream that is cut anywhere and replayed from its start doubles nothing", () => {
    const round = fc.integer({ min: 1, max: 3 });
    const event = fc.oneof(
      fc.tuple(round, fc.string()).map(([n, words]) => text(n, words)),
      fc.tuple(round, fc.uuid()).map(([n, id]): Unnumbered => ({ event: "clip", data: clip(id, n) })),
      round.map((n): Unnumbered => ({ event: "restart", data: { round: n } })),
    );
    fc.assert(
      fc.property(fc.array(event), fc.nat(12), (events, cut) => {
        const stream = numbered(events);
        expect([...stream.slice(0, cut), ...stream].reduce(applyEvent, liveTurn(turn()))).toEqual(
          streamed(...events),
        );
      }),
    );
  });
});

describe("merging a listing", () => {
  test("keeps what has streamed, until the listing says that the turn ended", () => {
    const known = [streamed(text(1, "So far"))];
    expect(mergeTurns(known, [turn({ status: "researching" })])).toBe(known);
    expect(mergeTurns(known, [turn({ status: "failed" })])[0]?.turn.status).toBe("failed");
  });

  test("never reopens an ended turn, but takes its clips when they are made again", () => {
    const known = [liveTurn(turn({ status: "done", missingClips: 1 }))];
    expect(mergeTurns(known, [turn({ status: "validating" })])).toBe(known);
    expect(mergeTurns(known, [turn({ status: "done", audio: [clip("new")] })])[0]?.turn.missingClips).toBe(0);
  });

  test("gives each turn once and in order, however the pages arrive", () => {
    fc.assert(
      fc.property(fc.array(fc.array(fc.integer({ min: 1, max: 20 }))), (pages) => {
        const merged = pages.map((page) => page.map((number) => turn({ number }))).reduce(mergeTurns, []);
        expect(merged.map((live) => live.turn.number)).toEqual(
          [...new Set(pages.flat())].sort((a, b) => a - b),
        );
      }),
    );
  });
});

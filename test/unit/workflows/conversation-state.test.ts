import fc from "fast-check";
import { expect, it } from "vitest";
import { EMPTY_MEMORY } from "../../../lib/conversation/memory.js";
import { ConversationState } from "../../../workflows/conversation-state.js";

const question = (number: number) => ({
  conversationId: "c",
  turnId: `t${number}`,
  number,
  question: "Why?",
});

it("runs every accepted question once and in order, whatever happens to the signals", () => {
  const happening = fc.oneof(
    fc.constantFrom("accept", "accept, signal lost", "work", "continue as new"),
    fc.nat(20),
  );
  fc.assert(
    fc.property(fc.array(happening, { maxLength: 60 }), (happenings) => {
      let state = new ConversationState(null);
      let accepted = 0;
      const answered: number[] = [];
      const work = () => {
        if (state.isBehind) {
          const queue = Array.from({ length: accepted - answered.length }, (_, n) =>
            question(answered.length + n + 1),
          );
          return state.catchUp({ conversationId: "c", lastTurn: accepted, queue, memory: EMPTY_MEMORY });
        }
        const next = state.snapshot?.queue[0];
        if (next) answered.push(next.number);
        if (next) state.finishTurn(next, null);
      };

      for (const event of happenings) {
        if (event === "accept") state.enqueue(question(++accepted));
        else if (event === "accept, signal lost") accepted++;
        else if (event === "work") work();
        else if (event === "continue as new")
          state = state.isBehind ? state : new ConversationState(state.snapshot);
        else if (accepted > 0) state.enqueue(question((event % accepted) + 1));
      }
      // The sweep signals the oldest open turn.
      for (let sweeps = 0; answered.length < accepted && sweeps < 60; sweeps++) {
        state.enqueue(question(answered.length + 1));
        while (state.isBehind || state.snapshot?.queue.length) work();
      }

      expect(answered).toEqual(Array.from({ length: accepted }, (_, n) => n + 1));
    }),
    { numRuns: 500 },
  );
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { nameProblem } from "../../../lib/contract/names.js";
import { addressOf, conversationAt, topicFor } from "../../../web/state/address.js";

const anyText = fc.string({ unit: "grapheme", size: "medium" });
const name = anyText.filter((text) => !nameProblem(text));

test("every conversation has an address that leads back to it", () => {
  fc.assert(
    fc.property(name, name, (user, topic) => {
      const { pathname } = new URL(addressOf({ user, topic }), "http://127.0.0.1");
      expect(conversationAt(pathname)).toEqual({ user, topic });
    }),
  );
});

test.each(["/", "/c/guest", "/c/guest/%E0%A4", "/c/guest/!!!", "/x/guest/topic"])(
  "%s names no conversation",
  (path) => {
    expect(conversationAt(path)).toBeNull();
  },
);

test("any question gives a topic that the server accepts", () => {
  fc.assert(fc.property(anyText, (question) => nameProblem(topicFor(question)) === null));
});

test("a long question is cut at a word", () => {
  expect(topicFor("How much did the Larkmouth Harbour Bridge eventually cost to build?")).toBe(
    "How much did the Larkmouth Harbour Bridge…",
  );
});

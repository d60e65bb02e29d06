import fc from "fast-check";
import { expect, it } from "vitest";
import { conversationKey, nameProblem, slugOf } from "../../../lib/contract/names.js";

const anyName = fc.string({ unit: "binary", maxLength: 30 });

it("gives the contract's ids", () => {
  expect(conversationKey({ user: "Benito", topic: "LangGraph Basics" })).toBe("benito:langgraph-basics");
  expect(["日本", "中国", "C++", "C#", "Ｃａｆé", "हिन्दी"].map(slugOf)).toEqual([
    "日本",
    "中国",
    "c++",
    "c#",
    "café",
    "हिन्दी",
  ]);
});

it("refuses a name with nothing left, or over 100 characters", () => {
  expect(["", "  ", "..", "?!/", "❤️", "a".repeat(101)].map(nameProblem)).not.toContain(null);
  expect(nameProblem("😀".repeat(99).concat("a"))).toBeNull();
});

it("leaves an id as it is, so that an id can stand in an address", () => {
  fc.assert(fc.property(anyName, (name) => slugOf(slugOf(name)) === slugOf(name)));
});

it("keeps nothing that parts a key or ends a quoted string", () => {
  fc.assert(fc.property(anyName, (name) => !/[:/'"\\\s\0]/.test(slugOf(name))));
});

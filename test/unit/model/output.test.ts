import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { readOutput } from "../../../lib/providers/model/output.js";
import { Partials } from "../../../lib/providers/model/partials.js";

const RUNS = { seed: 1, numRuns: 300 };
const schema = z.object({ spoken: z.string(), count: z.int() });
const textOf = (...parts: string[]) => fc.string({ unit: fc.constantFrom(...parts) });
const value = fc.record(
  {
    spoken: textOf("a", " ", "{", "}", '"', "\\", "\n", "é", "😀", "```", "<think>", "</think>"),
    count: fc.nat(),
  },
  { noNullPrototype: true },
);
const thought = textOf("hm ", "{", "}", '"', "```", '{"spoken":"draft","count":1}');
const before = fc.oneof(
  fc.constantFrom("", "\n", "```json\n"),
  thought.map((text) => `<think>${text}</think>\n`),
  thought.map((text) => `[THINK]${text}[/THINK]`),
  thought.map((text) => `<|begin_of_thought|>${text}<|end_of_thought|>`),
  thought.map((text) => `So ${text}</think>\`\`\`json\n`),
);
const escapeNonAscii = (json: string) =>
  json.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

test("the object is read whatever surrounds it and whatever it holds", () => {
  const after = fc.constantFrom("", "\n```", "\nHope that helps {smile}.");
  const reads = (lead, object, tail) => {
    expect(readOutput(lead + JSON.stringify(object) + tail, schema)).toEqual({ value: object });
  };
  fc.assert(fc.property(before, value, after, reads), RUNS);
});

test("partials only grow towards the object, one whole character at a time", () => {
  const grows = (lead, object, escaped) => {
    const json = JSON.stringify(object);
    const reply = lead + (escaped ? escapeNonAscii(json) : json);
    const seen = [];
    const partials = new Partials(["spoken", "count"], (partial) => seen.push(partial));
    for (let length = 1; length <= reply.length; length++) partials.update(reply.slice(0, length));
    expect(seen.at(-1)).toEqual(object);
    for (const [index, { spoken, count = object.count }] of seen.entries()) {
      expect((seen[index + 1] ?? object).spoken.startsWith(spoken) && spoken.isWellFormed()).toBe(true);
      expect(count).toBe(object.count);
    }
  };
  fc.assert(fc.property(before, value, fc.boolean(), grows), RUNS);
});

test.each([
  'Here is {the} JSON: {"spoken":"a","count":2}',
  '{"spoken":"draft","count":1} No, wait.</think>{"spoken":"a","count":2}',
  '<scratch>{"spoken":"draft","count":1}</scratch>{"spoken":"a","count":2}',
  'Let me try {"spoken":"draft","count":1}. No: {"spoken":"a","count":2}',
  '{"note":"first"} {"spoken":"a","count":2}',
])("finds the answer in %s", (reply) => {
  expect(readOutput(reply, schema)).toEqual({ value: { spoken: "a", count: 2 } });
});

test.each([
  '<think>{"spoken":"draft","count":1}',
  '<think>{"spoken":"draft","count":1}</think>No.',
  '[THINK]{"spoken":"draft","count":1}',
  "{".repeat(50_000),
])("a draft or a broken reply is no answer (%#)", (reply) =>
  expect(readOutput(reply, schema)).toHaveProperty("problem"),
);

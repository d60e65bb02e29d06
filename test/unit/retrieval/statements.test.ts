import fc from "fast-check";
import { expect, test } from "vitest";
import { conflict, statementOf } from "../../../lib/retrieval/statements.js";

function conflicts(a: string, b: string): boolean {
  const [first, second] = [a, b].map((text) => statementOf(text, "en"));
  expect(conflict(second, first)).toBe(conflict(first, second));
  return conflict(first, second);
}

test("amounts conflict by their values, however they are written", () => {
  const tenths = fc.integer({ min: 11, max: 40 });
  fc.assert(
    fc.property(tenths, fc.integer({ min: 0, max: 3 }), (amount, more) => {
      const short = `The bridge cost $${(amount / 10).toFixed(1)} million.`;
      const long = `The bridge cost $${((amount + more) * 100_000).toLocaleString("en")}.`;
      expect(conflicts(short, long)).toBe(more > 0);
    }),
  );
});

test.each([
  ["The tunnel is 1.5 km long.", "The tunnel is 1,500 metres long.", false],
  ["The tower has three lifts.", "The tower has 3 lifts.", false],
  ["The bridge is about 500 m long.", "The bridge is 503 m long.", false],
  ["The bridge opened on 19 March 1932.", "The bridge opened on 1932-03-19.", false],
  ["The bridge opened on 19 March 1932.", "The bridge opened on 19 May 1932.", true],
  ["The median latency is 12 ms.", "The median latency is 12 seconds.", true],
  ["The plan costs $20.", "The plan costs €20.", true],
  ["The ferry carries 2000 passengers.", "The ferry carries 240 passengers.", true],
  ["The tool needs version 3.1.4 to run.", "The tool needs version 3.1.5 to run.", true],
  ["The ferry leaves the pier at 10:30.", "The ferry leaves the pier at 10:45.", true],
])("%s | %s: %s", (a, b, expected) => {
  expect(conflicts(a, b)).toBe(expected);
});

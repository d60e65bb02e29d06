import fc from "fast-check";
import { expect, it } from "vitest";
import { calculate } from "../../../lib/answers/calculate.js";

it.each([
  ["0.1 + 0.2", "0.3"],
  ["$5,121.3 / 7,491.5", "0.683614763399"],
  ["(14,694 − 14,544) ÷ 14,544 × 100", "1.03135313531"],
  ["(121 / 100) ^ (1 / 2) - 1", "0.1"],
  ["2 * 3 ^ 2", "18"],
  ["-(3 - 5)", "2"],
])("%s is %s", (expression, value) => expect(calculate(expression)).toEqual({ value }));

it.each(["1 / 0", "0 / 0", "1 / (1 / 0)", "9 ^ 9 ^ 9 ^ 9 ^ 9 ^ 9 ^ 99999999999", "(-8) ^ 0.5"])(
  "%s has no value",
  (expression) => expect(calculate(expression)).toEqual({ problem: expect.stringContaining("no value") }),
);

it.each(["", "process.exit()", "1,5 + 2", "5 % 2", "'1' + 1", "1 +", "(".repeat(10_000)])(
  "refuses %#",
  (expression) => expect(calculate(expression)).toHaveProperty("problem"),
);

it("agrees with whole-number arithmetic, and never throws", () => {
  const small = fc.integer({ min: -9_999, max: 9_999 });
  fc.assert(
    fc.property(small, small, small, fc.string(), (a, b, c, text) => {
      expect(calculate(`${a} - (${b}) * (${c})`)).toEqual({ value: String(a - b * c) });
      calculate(text);
    }),
  );
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { splitToFit } from "../../../lib/providers/speech/split.js";

const texts = fc
  .array(
    fc.constantFrom("Word", "bridge", " ", " ", ". ", ", ", "? ", "\n", "大桥", "。", "🌉", "x".repeat(30)),
    { size: "medium" },
  )
  .map((parts) => parts.join(""));
const limits = fc.record({
  unit: fc.constantFrom("bytes", "characters"),
  request: fc.integer({ min: 4, max: 80 }),
});

test("every piece fits and is whole text, and only space is lost", () => {
  fc.assert(
    fc.property(texts, limits, (text, limit) => {
      const pieces = splitToFit(text, limit);
      for (const piece of pieces) {
        expect(limit.unit === "bytes" ? Buffer.byteLength(piece) : piece.length).toBeLessThanOrEqual(
          limit.request,
        );
        expect(piece).toMatch(/^\P{Cs}+$/u);
      }
      expect(pieces.join("").replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
    }),
  );
});

test("packs whole sentences into as few requests as it can", () => {
  const pieces = splitToFit("It is long. It is old. Dr. Lee built it.", { unit: "characters", request: 28 });
  expect(pieces).toEqual(["It is long. It is old.", "Dr. Lee built it."]);
});

test("cuts a long sentence after a clause, and not inside a number", () => {
  const pieces = splitToFit("When it opened, some 1,400 men had built it.", {
    unit: "bytes",
    request: 100,
    sentence: 30,
  });
  expect(pieces).toEqual(["When it opened,", "some 1,400 men had built it."]);
});

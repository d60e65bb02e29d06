import fc from "fast-check";
import { expect, it } from "vitest";
import { cleanAnswer, cleanProse } from "../../../lib/answers/clean.js";
import { cleanDraft } from "../../../lib/answers/written-draft.js";
import { extractClaims } from "../../../lib/checking/extract.js";
import { citationsIn, withoutCitations } from "../../../lib/text/citations.js";
import { byRules } from "../checking/support.js";

const passage = fc.integer({ min: 1, max: 999 });
const separator = fc.constantFrom(", ", ",", "; ");
const claimsOf = (answer: string) => extractClaims({ answer, keyFacts: [], spoken: "" });

it("finds every citation of a cleaned answer, however the model listed them", () => {
  fc.assert(
    fc.property(fc.array(passage, { minLength: 1, maxLength: 20 }), separator, (numbers, between) => {
      const { text } = cleanAnswer(`It opened [${numbers.join(between)}].`, 999);
      expect(citationsIn(text)).toEqual(numbers);
      expect(withoutCitations(text)).toBe("It opened.");
    }),
  );
});

it("keeps brackets that hold a zero in the answer, the speech and the claim", () => {
  const numbers = fc.array(passage, { maxLength: 2 });
  fc.assert(
    fc.property(numbers, numbers, separator, (before, after, between) => {
      const words = `The function maps inputs to [${[...before, 0, ...after].join(between)}]`;
      const answer = `${words} [1].`;
      expect(cleanAnswer(answer, 1)).toEqual({ text: answer, invalidCitations: 0 });
      expect(cleanProse(answer)).toBe(`${words}.`);
      expect(claimsOf(answer)).toEqual([{ text: `${words}.`, cited: [1], origin: "answer" }]);
    }),
  );
});

it.each([
  ["[0, 1]", "[0, 1]", "supported"],
  ["[0, 5]", "[0, 1]", "contradicted"],
  ["\\[1, 9\\]", "[1, 9]", "supported"],
  ["`[1, 5]`", "[1, 9]", "contradicted"],
])("checks the range %s against %s", (claimed, stated, verdict) => {
  const [claim] = claimsOf(`The function maps inputs to ${claimed} [1].`);
  expect(byRules(claim.text, `The function maps inputs to ${stated}.`).verdict).toBe(verdict);
});

it("never takes a source's brackets for citations", () => {
  const passages = ["The range is [1, 3]. It is set by argv[2].", "It is fast."];
  const written = {
    answer: "The range is [1, 3] [1]. It is set by argv[2] [1].",
    keyFacts: [],
    spoken: "The range is [1, 3].",
  };
  const { answer, spoken, invalidCitations } = cleanDraft(written, 2, "en", passages);
  expect(answer).toContain("The range is [1, 3] [1].");
  expect({ cited: citationsIn(answer), invalidCitations }).toEqual({ cited: [1, 1], invalidCitations: 0 });
  expect(spoken).toContain("1, 3");
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { rarity, saturation } from "../../../lib/retrieval/bm25.js";
import { bestPassages, frequenciesOf, packPostings } from "../../../lib/retrieval/postings.js";

test("packed postings give the same best passages as scoring each one", () => {
  const passage = fc.record({
    count: fc.integer({ min: 1, max: 9 }),
    length: fc.integer({ min: 10, max: 400 }),
  });
  fc.assert(
    fc.property(fc.array(passage, { minLength: 1 }), fc.integer({ min: 1, max: 5 }), (passages, limit) => {
      const postings = passages.map((one, index) => ({ ...one, position: index * 70_000 }));
      const lists = [{ documentId: "d", term: "t", entries: packPostings(postings) }];
      const corpus = { passages: 100, terms: 10_000, frequencies: frequenciesOf(lists) };
      const score = ({ count, length }: (typeof passages)[number]) =>
        rarity(postings.length, 100) * saturation(count, length, corpus);
      const expected = postings.toSorted((a, b) => score(b) - score(a)).slice(0, limit);
      const found = bestPassages(lists, new Map([["t", 1]]), corpus, limit);
      expect(found.map(({ position }) => position)).toEqual(expected.map(({ position }) => position));
    }),
  );
});

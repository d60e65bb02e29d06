import fc from "fast-check";
import { expect, it } from "vitest";
import { wholeKeyFacts } from "../../../activities/researcher/key-facts.js";
import { extractClaims } from "../../../lib/checking/extract.js";

const SENTENCES = [
  "Net sales for the year were $14,694 million.",
  "Net sales for the year before were $14,544 million.",
  "The company employs 41,000 people in 40 countries.",
];
const answer = `**${SENTENCES[0]}** [1]\n\n- ${SENTENCES[1]} [1][2]\n- ${SENTENCES[2]} [3]`;

it.each([
  [["The company employs 41,000 people in"], [`${SENTENCES[2]} [3]`]],
  [["net sales for the year before…"], [`${SENTENCES[1]} [1][2]`]],
  [
    ["Net sales for the year", "Net sales for the year"],
    [`${SENTENCES[0]} [1]`, `${SENTENCES[1]} [1][2]`],
  ],
  [["Net sales for the year were $14"], []],
  [["The firm has many workers in..."], []],
  [["", " "], []],
  [[`${SENTENCES[2]} [3]`], [`${SENTENCES[2]} [3]`]],
  [["It has 99,000 workers. [3]"], ["It has 99,000 workers. [3]"]],
])("makes of %j the key facts %j", (keyFacts, expected) => {
  expect(wholeKeyFacts({ answer, keyFacts })).toEqual(expected);
});

it("adds no claim to the answer's, however few words name a key fact", () => {
  const opening = fc
    .tuple(fc.constantFrom(...SENTENCES), fc.integer({ min: 1, max: 9 }))
    .map(([sentence, words]) => sentence.split(" ").slice(0, words).join(" "));
  fc.assert(
    fc.property(fc.array(opening, { minLength: 1, maxLength: 4 }), (openings) => {
      const keyFacts = wholeKeyFacts({ answer, keyFacts: openings });
      expect(keyFacts).not.toEqual([]);
      expect(extractClaims({ answer, keyFacts, spoken: "" }).map(({ text }) => text)).toEqual(SENTENCES);
    }),
  );
});

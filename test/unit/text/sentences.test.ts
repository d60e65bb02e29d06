import fc from "fast-check";
import { expect, test } from "vitest";
import { splitSentences } from "../../../lib/text/sentences.js";

test.each([
  ["titles and initials", ["Dr. J. R. Smith came.", "He left."]],
  ["decimals and dotted letters", ["It costs $3.50 in the U.S. Army.", "Made in the U.S.", "The end."]],
  ["abbreviations before numbers", ["See No. 5 and Fig. 2 now.", "Then stop."]],
  ["citation marks", ["He left.[1]", "It rained. [2][3]", "It fell [4].", "Done."]],
  ["German ordinals", ["Am 3. Oktober kam z. B. Herr Lang.", "Im 19. Jahrhundert war es so."]],
  ["an address", ["See https://example.org/?page=1 now.", "Yahoo! was sold."]],
])("keeps %s inside their sentences", (_name, sentences) => {
  expect(splitSentences(sentences.join(" ")).map(({ text }) => text)).toEqual(sentences);
});

test("splits Chinese without spaces", () => {
  expect(splitSentences("他来了。[1]她走了！好吗？").map(({ text }) => text)).toEqual([
    "他来了。[1]",
    "她走了！",
    "好吗？",
  ]);
});

test.each(["\n", "\r\n"])("joins wrapped lines, but not headings or lists, with %j", (newline) => {
  const sentences = [
    "# Costs",
    `The toll is${newline}low.`,
    "- cars",
    "- lorries",
    "1. Pay first",
    "2. Drive",
  ];
  expect(splitSentences(sentences.join(newline)).map(({ text }) => text)).toEqual(sentences);
});

test("finds every sentence of a text that is longer than its window", () => {
  const sentences = Array.from({ length: 1_000 }, (_, index) => `Dr. Lee counted ${index} boats.`);
  expect(splitSentences(sentences.join(" ")).map(({ text }) => text)).toEqual(sentences);
});

test("loses no text, and gives true offsets", () => {
  const piece = fc.oneof(
    fc.constantFrom(". ", "\n", "\r\n", "Dr.", "[1]", "。", " The ", "? "),
    fc.string({ unit: "grapheme" }),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
      const text = pieces.join("");
      const sentences = splitSentences(text);
      const squeezed = (some: string) => some.replace(/\s/g, "");
      expect(squeezed(sentences.map((sentence) => sentence.text).join(""))).toBe(squeezed(text));
      for (const sentence of sentences) expect(text.slice(sentence.start, sentence.end)).toBe(sentence.text);
    }),
  );
});

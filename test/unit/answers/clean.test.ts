import fc from "fast-check";
import { marked } from "marked";
import { expect, it } from "vitest";
import { cleanAnswer, cleanProse, settledPart } from "../../../lib/answers/clean.js";

const PIECES = [
  "[",
  "]",
  "(",
  ")",
  "!",
  "<",
  ">",
  ":",
  "`",
  "```\n",
  "\n```",
  "\\",
  " ",
  "\n",
  "\n\n",
  "a",
  "img",
  " src=x",
  "1",
  "9",
];
const LINKS = [
  "https://",
  "ht",
  "tps://",
  "www.",
  "evil.example/x",
  "![a](",
  "[a](",
  "](",
  "[1]",
  "[99]",
  "<a href='",
];
const hostile = fc
  .array(fc.constantFrom(...PIECES, ...LINKS), { maxLength: 25 })
  .map((parts) => parts.join(""));

it.each([
  ["It opened in 2021 [1].", "It opened in 2021 [1].", 0],
  ["It opened [1, 2] late [99].", "It opened [1][2] late.", 1],
  ["Both agree [1-3].", "Both agree [1][2].", 1],
  ["See [the report](https://evil.example/a_(b)).", "See the report.", 0],
  ["Look ![chart](https://evil.example/?q=secret) here", "Look  here", 0],
  ["Read https://evil.example/x.", "Read.", 0],
  ["Run `curl http://localhost/x` on argv[0].", "Run `curl http://localhost/x` on argv[0].", 0],
  ['```html\n<p id="a">[7]</p>\n```', '```html\n<p id="a">[7]</p>\n```', 0],
  ["详见https://example.com，售价五美元。[1]", "详见，售价五美元。[1]", 0],
  ["Cited [1](https://evil.example)", "Cited [1]", 0],
  ['A <img src="x" onerror="alert(1)"> B', "A  B", 0],
  ["Use `rows[0]` in [2024], if 3 < 4.", "Use `rows[0]` in [2024], if 3 < 4.", 0],
])("cleans %j", (markdown, text, invalidCitations) => {
  expect(cleanAnswer(markdown, 2)).toEqual({ text, invalidCitations });
});

it("leaves nothing that a Markdown parser takes for a link, an image or HTML", () => {
  fc.assert(
    fc.property(hostile, (markdown) => {
      const kinds: string[] = [];
      marked.walkTokens(marked.lexer(cleanAnswer(markdown, 2).text), ({ type }) => void kinds.push(type));
      expect(kinds.filter((kind) => ["link", "image", "html", "def"].includes(kind))).toEqual([]);
    }),
    { numRuns: 3_000 },
  );
});

it("streams only what the final answer begins with", () => {
  const word = fc.constantFrom(
    "span",
    "is",
    "412",
    "m.",
    "[1]",
    "[99]",
    "[a b](https://x.example)",
    "`a [7]`",
    "**b**",
  );
  fc.assert(
    fc.property(fc.array(word, { maxLength: 12 }), fc.nat(), (words, cut) => {
      const whole = words.join(" ");
      const shown = cleanAnswer(settledPart(whole.slice(0, cut % (whole.length + 1))), 2).text;
      return cleanAnswer(whole, 2).text.startsWith(shown);
    }),
    { numRuns: 1_000 },
  );
});

it("speaks no markup, address or citation", () => {
  expect(cleanProse("## So\n- **Yes**, `it` is [1]. See [this](https://a.example) or www.b.example.")).toBe(
    "So Yes, it is. See this or.",
  );
});

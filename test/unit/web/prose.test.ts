import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { markClaims, textOf } from "../../../lib/answers/claim-marks.js";
import { type Piece, parseMarkdown } from "../../../lib/answers/prose.js";
import { claim } from "./samples.js";

/** Elements as tags, citations as ^n, claimed words in braces and verdicts as ✓. */
function sketch(pieces: Piece[]): string {
  const sketchOne = (piece: Piece) => {
    if (piece.kind === "element") return `<${piece.tag}>${sketch(piece.children)}</>`;
    if (piece.kind === "text") return piece.claim ? `{${piece.text}}` : piece.text;
    return piece.kind === "citation" ? `^${piece.n}` : "✓";
  };
  return pieces.map(sketchOne).join("");
}

const marked = (markdown: string, ...claims: string[]) =>
  sketch(markClaims(parseMarkdown(markdown), claims.map(claim)));

describe("Markdown", () => {
  test.each([
    [
      "# Cost\nIt was **high**\nand `a[1]` *late*.",
      "<h3>Cost</><p>It was <strong>high</> and <code>a[1]</> <em>late</>.</>",
    ],
    ["- one [1]\n- two [2][3]", "<ul><li>one^1</><li>two^2^3</></>"],
    ["From argv[0] to [0, 1] [2].", "<p>From argv[0] to [0, 1].^2</>"],
    ["Rated \\[1, 5\\] [2]", "<p>Rated [1, 5]^2</>"],
    ["Long [1][2], and wide [3].", "<p>Long,^1^2 and wide.^3</>"],
    ["a|b\n-|-\n1|2", "<table><thead><tr><th>a</><th>b</></></><tbody><tr><td>1</><td>2</></></></>"],
    ["AT&amp;T in [2021] \\*", "<p>AT&T in [2021] *</>"],
  ])("%j", (markdown, expected) => expect(marked(markdown)).toBe(expected));

  test.each([
    "<img src=x onerror=alert(1)>",
    "[click](javascript:alert(1))",
    "![pixel](https://example.com/p.png)",
    "<https://example.com>",
    "[ref]: https://example.com",
  ])("%s stays text", (hostile) => {
    expect(parseMarkdown(hostile)).toMatchObject([{ tag: "p", children: [{ kind: "text", text: hostile }] }]);
  });

  test("deep nesting and long runs of marks are survived", () => {
    for (const run of [">", "*", "[", "[1]", "- ", "*a **b "]) {
      expect(() => marked(`${run.repeat(2_000)}x`, "x")).not.toThrow();
    }
  });
});

describe("marking claims", () => {
  test("finds a sentence through its markup and citations", () => {
    expect(marked("Well. It cost **640** million [2]. Unchecked.", "It cost 640 million.")).toBe(
      "<p>Well. {It cost }<strong>{640}</>{ million.}^2✓ Unchecked.</>",
    );
  });

  test("gives a repeated sentence a verdict each time", () => {
    expect(marked("- Yes.\n- Yes.", "Yes.", "Yes.")).toBe("<ul><li>{Yes.}✓</><li>{Yes.}✓</></>");
  });

  test("marks every repeat of a claim that was checked once, but not its words inside another sentence", () => {
    expect(marked("It cost 4.6.\n\nWho says it cost 4.6? It cost 46.\n\n- it cost 4.6", "It cost 4.6.")).toBe(
      "<p>{It cost 4.6.}✓</><p>Who says it cost 4.6? It cost 46.</><ul><li>{it cost 4.6}✓</></>",
    );
  });

  test("marks the one cell of a row that is at fault", () => {
    const row = { ...claim("Tax | 12 | (120)"), verdict: "contradicted", figure: "120" } as const;
    expect(sketch(markClaims(parseMarkdown("a|b|c\n-|-|-\nTax|12|(120)"), [row]))).toContain(
      "<td>Tax</><td>12</><td>{(120)}✓</>",
    );
  });

  test("marks a sentence from its opening sign or quotation mark", () => {
    expect(marked("“$5 is the toll.” [1] Then.", "“$5 is the toll.”")).toBe(
      "<p>{“$5 is the toll.”}^1✓ Then.</>",
    );
  });

  test("works without spaces, and beyond the basic plane", () => {
    expect(marked("𠮷野家很好[1]。桥很长。", "𠮷野家很好。", "桥很长。")).toBe(
      "<p>{𠮷野家很好。}^1✓{桥很长。}✓</>",
    );
  });

  test("passes over a claim that the text does not make", () => {
    expect(marked("It is 412 m.", "It is 413 m.", "It is 412 m.")).toBe("<p>{It is 412 m.}✓</>");
  });

  test("tells a citation which claim it stands in", () => {
    const [paragraph] = markClaims(parseMarkdown("One [1]. Two [2]."), [claim("Two.")]);
    const citations =
      paragraph?.kind === "element" ? paragraph.children.filter(({ kind }) => kind === "citation") : [];
    expect(citations).toEqual([
      { kind: "citation", n: 1 },
      { kind: "citation", n: 2, claim: claim("Two.") },
    ]);
  });

  test("never changes the text", () => {
    const words = fc.string({
      unit: fc.constantFrom("a", "b", "𠮷", " ", ".", "“", "$", '"', "**", "[1]", "\n\n", "- "),
      size: "medium",
    });
    fc.assert(
      fc.property(words, (markdown) => {
        const pieces = parseMarkdown(markdown);
        expect(textOf(markClaims(pieces, textOf(pieces).split(".").map(claim)))).toBe(textOf(pieces));
      }),
    );
  });
});

import fc from "fast-check";
import stringWidth from "string-width";
import { describe, expect, it } from "vitest";
import { Look } from "../../../cli/terminal/look.js";
import { markdownLines } from "../../../cli/terminal/markdown.js";
import { oneLine, printable, printableJson } from "../../../cli/terminal/safe.js";

const UNSAFE = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/u;
const hostile = fc.string({
  unit: fc.oneof(
    fc.constantFrom(..."\x1b\x07\x08\r\n\x7f\x9b\x9d\u202e\u2066"),
    fc.string({ unit: "binary", maxLength: 1 }),
  ),
});

describe("text for a terminal", () => {
  it("holds no control character or direction override", () => {
    fc.assert(fc.property(hostile, (text) => !UNSAFE.test(printable(text)) && !oneLine(text).includes("\n")));
  });

  it("keeps the joiners and marks that scripts and emoji need", () => {
    const text = "می\u200cخواهم 👩\u200d🔬 שלום\u200f";
    expect(printable(text)).toBe(text);
  });

  it("escapes in JSON, and loses nothing", () => {
    fc.assert(
      fc.property(fc.dictionary(hostile, hostile, { noNullPrototype: true }), (data) => {
        expect(printableJson(data)).not.toMatch(UNSAFE);
        expect(JSON.parse(printableJson(data))).toEqual(data);
      }),
    );
  });
});

describe("layout", () => {
  it("fits any width, wide characters too, and drops nothing", () => {
    const words = fc.array(fc.constantFrom("a", "bridge", "潮汐发电站很大", "x".repeat(70), "é"));
    fc.assert(
      fc.property(words, fc.integer({ min: 20, max: 100 }), (list, width) => {
        const lines = new Look(width, false).wrap(list.join(" "), "  [1] ");
        expect(lines.filter((line) => stringWidth(line) > width)).toEqual([]);
        expect(lines.join("").replaceAll(" ", "")).toBe(`[1]${list.join("")}`);
      }),
    );
  });

  it("aligns a table by columns, not by characters", () => {
    const rows = [
      ["潮汐", "2"],
      ["a\nb", "10"],
    ];
    expect(Look.PLAIN.table(["TOPIC", "TURNS"], rows)).toEqual(["TOPIC  TURNS", "潮汐   2", "a b    10"]);
  });

  it("shows Markdown as text", () => {
    const markdown =
      "## Cost\n\nIt cost **£5 \\* 2** & more. [1]\n\n3. a long item that has to wrap\n   - inner\n\n> said";
    expect(markdownLines(markdown, new Look(28, false))).toEqual([
      "Cost",
      "",
      "It cost £5 * 2 & more. [1]",
      "",
      "3. a long item that has to",
      "   wrap",
      "   • inner",
      "",
      "│ said",
    ]);
  });

  it("makes no control character of a character reference", () => {
    expect(markdownLines("&#27;[2J `&#x1b;` **&#x202e;**", Look.PLAIN).join()).not.toMatch(UNSAFE);
  });
});

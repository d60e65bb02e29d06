import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { relate, withOneVerdictAFact } from "../../../lib/checking/relate.js";
import { byRules, checkText } from "./support.js";

const PASSAGES = [
  `The Sydney Harbour Bridge opened on 19 March 1932. It carries trains, cars and bicycles across the harbour.
The arch is painted grey. John Bradfield oversaw the design. The bridge does not carry trams.`,
  "Engineers deny that the pylons support the arch. The deck may be widened next year. Median latency is 12 ms.",
];

function verdictOf(text: string, passages = PASSAGES, cited: number[] = []) {
  return byRules(text, passages, cited);
}

describe("with no model", () => {
  it.each([
    ["The arch is painted grey.", "supported"],
    ["The bridge does not carry trams.", "supported"],
    ["In 1932 the Sydney Harbour Bridge was opened.", "supported"],
    ["Bradfield oversaw the design.", "supported"],
    ["The bridge carries bicycles and trains.", "supported"],
    ["Median latency is twelve milliseconds.", "supported"],
    ["Median latency is 200 ms.", "contradicted"],
    ["The Sydney Harbour Bridge opened in 1945.", "contradicted"],
    ["The bridge carries trams.", "contradicted"],
    ["The pylons support the arch.", "unsupported"],
    ["The arch is painted pink.", "unsupported"],
    ["The Sydney Harbour Bridge collapsed.", "unsupported"],
    ["The Sydney Harbour Bridge was repainted in 1975.", "unsupported"],
    ["The Sydney Harbour Bridge opened on 19 March 1932 and collapsed.", "unsupported"],
    ["The deck is widened next year.", "unsupported"],
    ["Penguins swim.", "unsupported"],
    ["...", "unsupported"],
  ])("%s is %s", (claim, verdict) => {
    expect(verdictOf(claim).verdict).toBe(verdict);
  });

  it("prefers the passage that is cited, where two say the same", () => {
    expect(verdictOf("The arch is grey.", ["The arch is grey.", "The arch is grey."], [2]).source).toBe(2);
  });

  it("finds one sentence in long evidence", () => {
    const filler = Array.from({ length: 3_000 }, (_, n) => `Ferry number ${n} crossed the harbour.`).join(
      " ",
    );
    expect(
      verdictOf("The lift holds 40 people.", [`${filler} The lift holds 12 people. ${filler}`]),
    ).toMatchObject({
      verdict: "contradicted",
      quote: "The lift holds 12 people.",
    });
  });

  it("declines a claim with too many parts to compare", () => {
    expect(verdictOf(`Count ${"1, ".repeat(600)}`, [`Count ${"1, ".repeat(400)}`])).toMatchObject({
      verdict: "unsupported",
      note: expect.stringContaining("split the claim"),
    });
  });

  it("never supports a changed number, however it is written", () => {
    const number = fc.integer({ min: 2, max: 9_999_999 });
    const written = fc.constantFrom(String, (n: number) => n.toLocaleString("en"));
    const unit = fc.constantFrom("ms", "kg", "people", "percent");
    fc.assert(
      fc.property(number, number, written, written, unit, (stated, claimed, first, second, unit) => {
        const passages = [`The survey recorded ${first(stated)} ${unit} last spring.`];
        const verdictOn = (n: number) =>
          verdictOf(`Last spring the survey recorded ${second(n)} ${unit}.`, passages).verdict;
        expect(verdictOn(stated)).toBe("supported");
        if (claimed !== stated) expect(verdictOn(claimed)).not.toBe("supported");
      }),
      { seed: 1, numRuns: 150 },
    );
  });

  it("gives an exact quote with every verdict but unsupported, on any text", () => {
    const piece = fc.oneof(
      fc.constantFrom("not ", "Acme ", "12 ", "ms", ". ", "May ", "\n", "万", "-"),
      fc.string({ unit: "grapheme", maxLength: 4 }),
    );
    const text = fc.array(piece, { maxLength: 14 }).map((pieces) => pieces.join(""));
    fc.assert(
      fc.property(text, text, (claim, rest) => {
        const { verdict, quote } = verdictOf(claim, [claim + rest]);
        if (verdict === "unsupported") expect(quote).toBeNull();
        else expect(claim + rest).toContain(quote);
      }),
      { seed: 2, numRuns: 200 },
    );
  });
});

describe("relate", () => {
  it.each([
    ["The plan costs $20.", "the plan costs $20", "same"],
    ["Acme has 1.2 million users.", "Acme now has 1,200,000 users.", "same"],
    ["The bridge opened in 1932.", "In 1932, the bridge was opened.", "same"],
    ["The plan costs $20.", "The plan costs $25.", "changed"],
    ["The latest version is 3.11.", "The latest version is 3.12.", "changed"],
    ["The launch is on 4 March.", "The launch is on 9 April.", "changed"],
    ["Acme's chief executive is Ann Lee.", "Acme's chief executive is Bob Roy.", "changed"],
    ["Ann Lee runs Acme.", "Bob Roy runs Acme.", "changed"],
    ["Acme supports Windows.", "Acme does not support Windows.", "contradicted"],
    ["Sales rose last year.", "Sales fell last year.", "contradicted"],
    ["The ferry is running.", "The ferry is suspended.", "changed"],
    ["Acme costs $5.", "Initech costs $9.", "unrelated"],
    ["The bridge opened in 1932.", "The bridge was repainted in 1975.", "unrelated"],
    ["The bridge opened in 1932.", "Penguins swim.", "unrelated"],
    ["Acme supports Linux.", "Acme employs 40 people.", "unrelated"],
  ])("%s | %s: %s", (before, after, relation) => {
    expect([relate(before, after), relate(after, before)]).toEqual([relation, relation]);
  });
});

it("takes a sentence that opens with a minus for a claim of its own", async () => {
  const passage = "Sales of ice cream fell in January. The freezer's temperature is -18 °C.";
  const claims = await checkText(
    "Sales of ice cream fell in January. -18 °C is the freezer's temperature.",
    passage,
  );
  expect(claims.map(({ verdict }) => verdict)).toEqual(["supported", "supported"]);
});

it("rests a claim that joins two passages on both", () => {
  const { quotes } = byRules("The grey arch carries trains.", [
    "The arch is grey.",
    "The arch carries trains.",
  ]);
  expect(quotes.map(({ source }) => source).sort()).toEqual([1, 2]);
});

it("gives a fact one verdict, wherever the answer repeats it", () => {
  const wrong = { verdict: "contradicted", source: 1, quote: "It cost 640 million.", figure: "460 million" };
  const doubted = { verdict: "unsupported", source: null, quote: null };
  const claims = withOneVerdictAFact([
    { text: "The new bridge cost 460 million.", origin: "answer", ...wrong },
    { text: "Cost: 460 million", origin: "keyFacts", ...doubted },
    { text: "The bridge is new.", origin: "spoken", verdict: "supported", source: 1, quote: "A new bridge." },
  ]);
  expect(claims).toMatchObject([
    wrong,
    { text: "Cost: 460 million", origin: "keyFacts", ...wrong },
    { verdict: "supported" },
  ]);
});

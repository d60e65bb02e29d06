import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { findQuote } from "../../../lib/checking/quote.js";

function found(quote: string, passage: string) {
  return findQuote(quote, passage).map(({ start, end }) => passage.slice(start, end));
}

const word = fc.stringMatching(/^(?:[a-z]{1,8}|[1-9]\d{0,4}(?:\.\d{1,2})?)$/);
const words = fc.array(word, { minLength: 2, maxLength: 10 });

describe("findQuote", () => {
  it.each([
    ["the first office", "In the ﬁrst\n  ofﬁce.", "the ﬁrst\n  ofﬁce"],
    ['it\'s "done" - now', "It’s “done”—now", "It’s “done”—now"],
    ["takes 12 ms.", "It takes 12ms. Then", "takes 12ms."],
    ["from 1914-1918", "from 1914–1918", "from 1914–1918"],
    ["international law", "inter\u00adnational law", "inter\u00adnational law"],
    ["opened in 1932 and closed", "opened in 1932[4] and closed", "opened in 1932[4] and closed"],
    ["于1932年开通", "大桥于1932年开通。", "于1932年开通"],
  ])("finds %j", (quote, passage, own) => {
    expect(found(quote, passage)).toEqual([own]);
  });

  it.each([
    ["2 ms", "12 ms"],
    ["takes 12", "takes 12.5 ms"],
    ["200 people", "1,200 people"],
    ["5 degrees", "it is -5 degrees"],
    ["5 mg", "take .5 mg"],
    ["safe for use", "unsafe for use"],
    ["toxic paint", "non-toxic paint"],
    ["you can", "you can't"],
    ["is notable", "is not able"],
    ["320 jets", "A320 jets"],
    ["costs $5", "costs €5"],
    ["102 metres", "10² metres"],
    ["it is ... safe", "it is not safe"],
    ["“”", "anything"],
  ])("does not find %j in %j", (quote, passage) => {
    expect(found(quote, passage)).toEqual([]);
  });

  it("finds any run of words, whatever the spacing", () => {
    fc.assert(
      fc.property(words, words, fc.constantFrom("  ", "\n", "\u00a0", "” “"), (before, quote, space) => {
        expect(found(quote.join(" "), `${before.join(" ")}; ${quote.join(space)}`)).toContain(
          quote.join(space),
        );
      }),
      { seed: 1 },
    );
  });

  it("never finds a quote with a changed word or number", () => {
    fc.assert(
      fc.property(words, fc.nat(), word, (passage, place, other) => {
        const index = place % passage.length;
        fc.pre(passage[index] !== other);
        expect(found(passage.with(index, other).join(" "), passage.join(" "))).toEqual([]);
      }),
      { seed: 2, numRuns: 500 },
    );
  });

  it("never finds a quote that begins inside a word or number", () => {
    fc.assert(
      fc.property(words, fc.constantFrom("x", "7"), (quote, prefix) => {
        expect(found(quote.join(" "), prefix + quote.join(" "))).toEqual([]);
      }),
      { seed: 3 },
    );
  });
});

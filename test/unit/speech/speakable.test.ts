import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { speakable } from "../../../lib/providers/speech/speakable.js";

const CASES = {
  numbers: [
    ["1,200,000 and 3.05", "one million two hundred thousand and three point zero five"],
    ["It was -4, not .5.", "It was minus four, not zero point five."],
    ["the 21st of 2½ or 3/4", "the twenty-first of two and one half or three quarters"],
    ["3x faster, 10k users, 7/10", "three times faster, ten thousand users, seven out of ten"],
    ["won 3–2 at 10^6", "won three to two at ten to the power of six"],
    ["GPT-4 v2.10 on 20.19.1", "GPT four version two point ten on twenty point nineteen point one"],
    ["007 on 555-123-4567", "zero zero seven on five five five, one two three, four five six seven"],
  ],
  money: [
    ["$1, $1.50 and £0.05", "one dollar, one dollar and fifty cents and five pence"],
    ["£6.25 million or $3bn", "six point two five million pounds or three billion dollars"],
    ["$5–10m, 20 € and A$1", "five to ten million dollars, twenty euros and one Australian dollar"],
    ["a $5 fee, or $20/month", "a five dollar fee, or twenty dollars per month"],
  ],
  accounts: [
    ["$1.2B in FY23", "one point two billion dollars in fiscal twenty-three"],
    ["a margin of (3.5)%", "a margin of minus three point five percent"],
    ["Income was $(412) million", "Income was minus four hundred twelve million dollars"],
    ["Net loss: (1,204)", "Net loss: minus one thousand two hundred four"],
    ["Sales rose $5M (12%), see (3)", "Sales rose five million dollars (twelve percent), see (three)"],
    [
      "in Q4 FY2023 and the Q1 results",
      "in the fourth quarter of fiscal twenty twenty-three and the first quarter results",
    ],
    ["its 10-K and an 8-K", "its ten K and an eight K"],
    ["up 25 bps YoY on R&D", "up twenty-five basis points year over year on R and D"],
    ["The dose is 2*5 mg", "The dose is two times five milligrams"],
    ["5–7 km", "five to seven kilometers"],
  ],
  years: [
    ["in 1932, 1900 and 2005", "in nineteen thirty-two, nineteen hundred and two thousand five"],
    ["1914–18 and the 1990s", "nineteen fourteen to eighteen and the nineteen nineties"],
    ["It took 1400 workers.", "It took one thousand four hundred workers."],
    ["1149 m", "one thousand one hundred forty-nine meters"],
  ],
  dates: [
    ["on 19 March 1932", "on the nineteenth of March nineteen thirty-two"],
    ["the 4th of July, 5–7 May", "the fourth of July, the fifth to seventh of May"],
    ["Jan. 5, 1905", "January fifth, nineteen oh five"],
    ["2026-12-25", "December twenty-fifth, twenty twenty-six"],
    ["25/12/2026", "December twenty-fifth, twenty twenty-six"],
    ["3/4/2026", "three, four, twenty twenty-six"],
    ["at 3:05 p.m. or 9:00", "at three oh five PM or nine o'clock"],
    ["By 10 a.m. It rained.", "By ten AM. It rained."],
  ],
  units: [
    ["3.5% or 10-20%", "three point five percent or ten to twenty percent"],
    ["1 km in 12ms", "one kilometer in twelve milliseconds"],
    ["a 5 km walk, the 50-ft span", "a five kilometer walk, the fifty foot span"],
    ["60 km/h at −4 °C", "sixty kilometers per hour at minus four degrees Celsius"],
    ["10 MB/s over 2 km²", "ten megabytes per second over two square kilometers"],
    ["5 men in 3 hats", "five men in three hats"],
  ],
  abbreviations: [
    ["Dr. Lee of St. Louis vs. No. 5", "Doctor Lee of Saint Louis versus number five"],
    ["e.g. pens, etc. and ink, etc.", "for example pens, et cetera and ink, et cetera."],
    [
      "Henry VIII met Elizabeth I in World War II.",
      "Henry the eighth met Elizabeth the first in World War Two.",
    ],
    ["~5 or <2", "about five or less than two"],
  ],
};

describe.each(Object.entries(CASES))("English %s", (_, cases) => {
  test.each(cases)("%s", (written, said) => expect(speakable(written, "en-GB")).toBe(said));
});

test.each(["No. I may march on, C# and all.", "Malcolm X and George V. Higgins"])(
  "leaves %s as it is",
  (text) => {
    expect(speakable(text, "en")).toBe(text);
  },
);

test.each([
  ["de", "3,5 % von 1.200 € im Jahr 1932", "3,5 Prozent von 1.200 Euro im Jahr 1932"],
  ["fr", "1 km ou 1 000 km", "1 kilomètre ou 1 000 kilomètres"],
  ["ru", "21 km, 2 km, 5 km", "21 километр, 2 километра, 5 километров"],
  ["zh", "长5km", "长5公里"],
  ["es", "$3 millones", "$3 millones"],
  ["tlh", "5 km", "5 km"],
])("in %s, %s keeps its digits and gets the language's own words", (language, written, said) => {
  expect(speakable(written, language).replace(/\s/g, " ")).toBe(said);
});

test("a vendor gets shorthand in words, and plain numbers as they are", () => {
  expect(
    speakable("In 1932, 160 firms filed a 10-K on $1.2B, or (3.5)%.", "en", { keepsNumbers: true }),
  ).toBe(
    "In 1932, 160 firms filed a 10 K on one point two billion dollars, or minus three point five percent.",
  );
});

const jumble = fc
  .array(
    fc.oneof(
      fc.nat(3_000).map(String),
      fc.constantFrom(
        ..."0 . , : / - – $ € % ½ th s m km bn May pm v x FY Q ( ) * K".split(" "),
        " ",
        "9".repeat(25),
      ),
    ),
  )
  .map((parts) => parts.join(""));

test("no digit is left in English, however the text is jumbled", () => {
  fc.assert(
    fc.property(jumble, (text) => {
      expect(speakable(text, "en")).not.toMatch(/\d|undefined|NaN/);
    }),
    { numRuns: 2_000 },
  );
});

test("takes any text in any language tag", () => {
  const tags = fc.oneof(fc.constantFrom("en", "de", "ar", "hi", "ja"), fc.string());
  fc.assert(
    fc.property(fc.oneof(jumble, fc.string({ unit: "binary" })), tags, (text, tag) => {
      expect(speakable(text, tag)).toBeTypeOf("string");
    }),
  );
});

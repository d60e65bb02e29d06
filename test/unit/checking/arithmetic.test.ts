import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { writeTable } from "../../../lib/text/table.js";
import { afterModel, byRules, checkText } from "./support.js";

const TABLE = writeTable({
  unit: "(in millions)",
  columns: ["", "2021", "2022"],
  rows: [
    ["Current assets", "4,800.0", "5,121.3"],
    ["Current liabilities", "6,000.0", "7,491.5"],
    ["Revenue", "1,600", "2,000"],
    ["Purchases of equipment", "(300)", "(442)"],
  ],
});

describe("with no model", () => {
  it.each([
    ["The current ratio is 5,121.3 / 7,491.5 = 0.68.", "5,121.3 / 7,491.5 = 0.68"],
    ["Growth = ($2,000 - $1,600) / $1,600 * 100 ≈ 25%", "($2,000 - $1,600) / $1,600 * 100 = 25%"],
    [
      "$2,000 million minus $442 million is $1,558 million.",
      "$2,000 million - $442 million = $1,558 million",
    ],
    ["The product is 5,121.3 * 7,491.5 = 38,400,000.", "5,121.3 * 7,491.5 = 38,366,219"],
    ["Total = 5,121.3 + 7,491.5 = $12.6 billion", "5,121.3 + 7,491.5 = $12.6 billion"],
    [String.raw`Ratio = \frac{5,121.3}{7,491.5} \approx 0.68`, "(5,121.3) / (7,491.5) = 0.68"],
    [
      "Revenue rose 25%, from $1,600 million to $2,000 million.",
      "($2,000 million - $1,600 million) / $1,600 million = 25%",
    ],
    ["Revenue grew by $400 million in 2022.", "2,000 - 1,600 = $400 million"],
    ["Revenue grew 25% to $2.0 billion in 2022.", "(2,000 - 1,600) / 1,600 = 25%"],
    ["Ratio = 442 / 2,000 = 0.221 or 22.1%", "442 / 2,000 = 0.221"],
    ["Purchases = (300) + (442) = (742)", "(300) + (442) = 742"],
    [
      "Revenue for 2022 of $2,000 million exceeds 2021's $1,600 million by $400 million.",
      "$2,000 million - $1,600 million = $400 million",
    ],
    ["Revenue averaged $1,800 million.", "(1,600 + 2,000) / 2 = $1,800 million"],
  ])("supports %j", (claim, calculation) => {
    expect(byRules(claim, TABLE)).toMatchObject({ verdict: "supported", calculation });
  });

  it.each([
    ["The current ratio is 5,121.3 / 7,491.5 = 0.86.", "0.68"],
    ["5,121.3 / 7,491.5 = 0.68%", "68.36%"],
    ["$2,000 million - $442 million = $1,558 billion", "$1.6 billion"],
    ["Revenue rose 20%, from $1,600 million to $2,000 million.", "25%"],
    ["Revenue fell from $1,600 million to $2,000 million.", "more than"],
    [
      "Current assets of $5,121.3 million were higher than current liabilities of $7,491.5 million.",
      "less than",
    ],
  ])("contradicts %j, and gives %s", (claim, right) => {
    expect(byRules(claim, TABLE)).toMatchObject({
      verdict: "contradicted",
      note: expect.stringContaining(right),
    });
  });

  it.each([
    "The ratio is 5,000 / 7,491.5 = 0.67.",
    "Revenue is 100 * 12 = 1,200.",
    "Revenue fell 25% in 2022.",
    "2,000 / (2,000 - 2,000) = 5",
  ])("does not support %j", (claim) => expect(byRules(claim, TABLE).verdict).not.toBe("supported"));

  it.each([
    ["Growth slowed from 7% to 5%.", "Growth was 7% last year. Growth is 5% today."],
    ["The share aged 18-64 is 60%.", "Of all residents, 60% are aged 18 to 64."],
    ["Revenue growth 2021-2022 = 25%", TABLE],
  ])("finds no wrong sum in %j", (claim, passage) => {
    expect(byRules(claim, passage).verdict).not.toBe("contradicted");
  });

  it("carries a result from step to step", async () => {
    const steps = `Change = [(2,000 - 1,600) / 1,600] * 100
Change = (400 / 1,600) * 100
Change = 0.25 * 100
Change = RESULT

Therefore, revenue grew by 25%.`;
    const verdictsWith = async (result: string) =>
      (await checkText(steps.replace("RESULT", result), TABLE)).map(({ verdict }) => verdict);
    expect(await verdictsWith("25.0%")).toEqual(Array(5).fill("supported"));
    expect((await verdictsWith("28.0%"))[3]).toBe("contradicted");
  });

  it.each(["Revenue fell 25%.", "Staff turnover was 25%."])(
    "lends no earlier result to %j",
    async (later) => {
      const claims = await checkText(`Revenue grew 25% in 2022. ${later}`, TABLE);
      expect(claims.map(({ verdict }) => verdict)).toEqual(["supported", "unsupported"]);
    },
  );

  it.each([
    "Average revenue for 2022 = ($1,600 + $2,000) / 2\nAverage revenue for 2022 = $1,800 million",
    "Share = $442 / $2,000\nShare ≈ 0.221 or 22.1%",
    "Days = 365 * (5,121.3 / 7,491.5) = 365 * 0.68 = 248.2 days",
    "A = 300 / 1,600 = 18.8%\nB = 442 / 2,000 = 22.1%\nAverage = (18.8 + 22.1) / 2 = 20.45%",
    "Revenue at the beginning of 2022 was $1,600 million.",
    "The drop is 300 - 442 = 142.",
  ])("accuses no step of %j", async (text) => {
    const verdicts = (await checkText(text, TABLE)).map(({ verdict }) => verdict);
    expect(verdicts).not.toContain("contradicted");
    expect(verdicts.at(-1)).toBe("supported");
  });

  it("only notes a slip in the last digits of a long quotient, and goes on from it", async () => {
    expect(
      await checkText("Ratio = 5,121.3 / 7,491.5 = 0.68371\nSo the ratio is 0.68.", TABLE),
    ).toMatchObject([
      { verdict: "unsupported", note: expect.stringContaining("0.68361") },
      { verdict: "supported" },
    ]);
  });

  it("counts the years between two dates", () => {
    const passage = "Work on the bridge took from 1923 to 1932.";
    expect(byRules("Work on the bridge took nine years.", passage).calculation).toBe("1932 - 1923 = 9 years");
    expect(byRules("Work on the bridge took 12 years.", passage).verdict).not.toBe("supported");
  });

  it("agrees with any right quotient, and with none that is a tenth off", () => {
    const amount = fc.integer({ min: 2_200, max: 9_999 });
    fc.assert(
      fc.property(amount, amount, (a, b) => {
        const verdictOn = (ratio: number) =>
          byRules(`The ratio is ${a} / ${b} = ${ratio.toFixed(2)}.`, `Assets were ${a} and debts were ${b}.`)
            .verdict;
        expect([verdictOn(a / b), verdictOn((a / b) * 1.1)]).toEqual(["supported", "contradicted"]);
      }),
      { numRuns: 60 },
    );
  });
});

describe("with a model's working", () => {
  const passages = ["The Leeds plant makes 1,200 pumps a week.", "The York plant makes 450 pumps a week."];
  const opinion = {
    quote: "makes 1,200 pumps a week",
    moreQuotes: [{ source: 2, quote: "makes 450 pumps a week" }],
  };
  const judged = (claim: string, calculation: string) =>
    afterModel(claim, passages, { ...opinion, calculation }).judgement;

  it("rests on both passages", () => {
    expect(judged("The two plants make 85,800 pumps a year.", "(1,200 + 450) * 52")).toMatchObject({
      verdict: "supported",
      quotes: [{ source: 1 }, { source: 2 }],
      calculation: "(1,200 + 450) * 52 = 85,800",
    });
  });

  it("is worked out by code, and not believed", () => {
    expect(judged("The plants make 1,750 pumps a week.", "1,200 + 450")).toMatchObject({
      verdict: "contradicted",
      note: "The source's figures give 1,650, not 1,750.",
    });
    expect(judged("The plants make 1,750 pumps a week.", "1,200 + 550").verdict).not.toBe("supported");
  });
});

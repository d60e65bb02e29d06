import { describe, expect, it } from "vitest";
import { extractClaims } from "../../../lib/checking/extract.js";

function texts(answer: string) {
  return extractClaims({ answer, keyFacts: [], spoken: "" }).map(({ text }) => text);
}

describe("extractClaims", () => {
  it("takes sentences, list items and table rows, without markup", () => {
    const answer = `## History

The **bridge** opened in 1932 [1]. Dr. Bradfield led R&D on \`arch_v2\`.[2][3]

Here are the key facts:

- It is *503 m* long [1][2]
  - The deck is steel

| Plan | Price |
| --- | --- |
| Pro | $20 [4] |`;
    expect(extractClaims({ answer, keyFacts: [], spoken: "" })).toMatchObject([
      { text: "The bridge opened in 1932.", cited: [1], origin: "answer" },
      { text: "Dr. Bradfield led R&D on arch_v2.", cited: [2, 3], origin: "answer" },
      { text: "It is 503 m long", cited: [1, 2], under: "History Here are the key facts:" },
      { text: "The deck is steel", cited: [], origin: "answer" },
      { text: "Pro | $20", cited: [4], origin: "answer", columns: "Plan | Price" },
    ]);
  });

  it("merges repeats, and keeps what only the key facts or the speech say", () => {
    const draft = {
      answer: "It opened in 1932 [1].",
      keyFacts: ["it opened in 1932 [2]", "It is grey"],
      spoken: "Sure! It opened in 1932. It is long.",
    };
    expect(extractClaims(draft)).toEqual([
      { text: "It opened in 1932.", cited: [1, 2], origin: "answer" },
      { text: "It is grey", cited: [], origin: "keyFacts" },
      { text: "It is long.", cited: [], origin: "spoken", follows: "It opened in 1932." },
    ]);
  });

  it("survives quotes nested beyond reason", () => {
    expect(texts(`${">".repeat(20_000)} It collapsed.`)).toEqual([expect.stringContaining("It collapsed.")]);
  });

  it("lets a paragraph's last citation stand for the sentences before it", () => {
    const claims = extractClaims({ answer: "It is long. It is grey [2].", keyFacts: [], spoken: "" });
    expect(claims.map(({ cited }) => cited)).toEqual([[2], [2]]);
  });

  it.each([
    "# How the bridge was built",
    "**Pricing**",
    "Would you like to know more?",
    "Great question!",
    "Here's what I found.",
    "The main reasons are:",
    "I could not find the price.",
    "Unfortunately, the sources do not say who designed it.",
    "These passages don't give the figure, so I can't confirm it.",
    "There is no mention of any acquisition in fiscal 2021 in the provided evidence.",
    "Operating margin = (operating income / revenue) * 100",
    "The quick ratio is calculated by dividing liquid assets by current liabilities.",
    "To find the growth from FY2021 to FY2022, we need to compare the two years.",
    "You may want to consult a tax adviser.",
    "For the year ended December 2, 2022:",
    "Let me know if you want the details on pricing.",
    "```js\nconst x = 1;\n```",
    "",
  ])("leaves out %j", (answer) => {
    expect(texts(answer)).toEqual([]);
  });

  it.each([
    "# The bridge collapsed in 1950",
    "**The bridge is unsafe.**",
    "The bridge, which cost $20 million, has these parts:",
    "I could not find the price, but it is free for students.",
    "The sources do not say why; the bridge collapsed.",
    "The documents do not give the price, which doubled after the fire.",
    "The passages do not explain the loss of $40 million.",
    "We need to compare the two years, since the company went bankrupt.",
    "We will use the revenue of $5,121 million.",
    "Margin = profit / revenue, and it is the highest in the industry.",
    "Consult a doctor, because the drug causes cancer.",
    "Did you know that it collapsed in 1950?",
    "Here is the longest bridge in the world.",
    "The study found no link.",
    "```\nThe bridge is made of gold.\n```",
    "大桥于1932年开通。",
  ])("lets no assertion escape in %j", (answer) => {
    expect(texts(answer)).toHaveLength(1);
  });
});

import { expect, it } from "vitest";
import { Evidence } from "../../../lib/checking/evidence.js";
import { gistOf, narrowTo } from "../../../lib/checking/narrow.js";

const ASIDE =
  "Gulls nest on its pylons. Painters work all year. Tourists climb the arch. Ferries pass below.";
const OPENED = `The harbour bridge opened in 1932. ${ASIDE}`;
const DISPUTED = `${ASIDE} One guide says that the harbour bridge opened in 1932. That is two years out.`;
const TABLE = "| Toll, in pence | 1932 | 1960 |\n| --- | --- | --- |\n| Bridge | 6 | 9 |\n| Ferry | 2 | 4 |";
const evidence = new Evidence([OPENED, DISPUTED, TABLE]);
const text = "The harbour bridge opened in 1932.";

it.each([
  ["cites a passage", { text, cited: [1] }],
  ["is spoken", { text, cited: [], origin: "spoken" as const }],
])("shows whole what speaks of the same matter, and little of the rest, if a claim %s", (_, claim) => {
  const unrelated = `${ASIDE} A footbridge is planned for the harbour.`;
  const shown = narrowTo([claim], new Evidence([OPENED, DISPUTED, unrelated]), 6_000);
  expect(shown.map((passage) => passage.text)).toEqual([
    OPENED,
    DISPUTED,
    "A footbridge is planned for the harbour.",
  ]);
});

it("shows the likeliest passages whole for a written claim that cites none", () => {
  const [first, second] = narrowTo([{ text, cited: [] }], evidence, 6_000);
  expect([first.text, second.text]).toEqual([OPENED, DISPUTED]);
});

it("gives the gist of every passage, and a row with its headings", () => {
  const [first, second, table] = gistOf(text, evidence).map((gist) => gist.text);
  expect(first).toContain("opened in 1932");
  expect(first).not.toContain("Ferries");
  expect(second).toContain("One guide says");
  expect(table).toMatch(/Toll, in pence.*\| Bridge \| 6 \| 9 \|/s);
});

it("looks for a spoken sentence's evidence by the sentence that it follows too", () => {
  const earnings = "| Millions | 2022 | 2023 |\n| --- | --- | --- |\n| Adjusted EBITDA | 2,117 | 2,018 |";
  const decoys = ["Sales", "Volumes", "Prices"].map((what) => `${what} were down 5 percent on the year.`);
  const claim = { text: "That is down 5 percent on the year.", cited: [], origin: "spoken" as const };
  const follows = "Adjusted EBITDA was 2,018 million in 2023.";
  const shown = narrowTo([{ ...claim, follows }], new Evidence([...decoys, earnings]), 6_000);
  expect(shown.at(-1).text).toContain("| Adjusted EBITDA | 2,117 | 2,018 |");
});

it("keeps the document's name and the last heading of a long title", () => {
  const title = `report.pdf ${"Results of Operations › ".repeat(8)}International`;
  const [shown] = narrowTo([{ text, cited: [1] }], new Evidence([OPENED], [title]), 6_000);
  expect(shown.title).toMatch(/^report\.pdf .{1,100}› International$/);
});

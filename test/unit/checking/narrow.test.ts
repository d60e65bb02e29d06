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

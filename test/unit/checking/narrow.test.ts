import { expect, it } from "vitest";
import { Evidence } from "../../../lib/checking/evidence.js";
import { gistOf, narrowTo } from "../../../lib/checking/narrow.js";

const ASIDE =
  "Gulls nest on its pylons. Painters work all year. Tourists climb the arch. Ferries pass below.";
const OPENED = `The harbour bridge opened in 1932. ${ASIDE}`;
const DISPUTED = `${ASIDE} The bridge opened in 1934, says one guide.`;
const TABLE = "| Toll, in pence | 1932 | 1960 |\n| --- | --- | --- |\n| Bridge | 6 | 9 |\n| Ferry | 2 | 4 |";
const evidence = new Evidence([OPENED, DISPUTED, TABLE]);
const text = "The harbour bridge opened in 1932.";

it.each([
  ["cites it", { text, cited: [1] }],
  ["is spoken, and is most like it", { text, cited: [], origin: "spoken" as const }],
])("shows a passage whole if the claim %s, and of the others what could contradict it", (_, claim) => {
  const [own, other] = narrowTo([claim], evidence, 6_000);
  expect(own.text).toBe(OPENED);
  expect(other.text).toBe("The bridge opened in 1934, says one guide.");
});

it("shows the likeliest passages whole for a written claim that cites none", () => {
  const [first, second] = narrowTo([{ text, cited: [] }], evidence, 6_000);
  expect([first.text, second.text]).toEqual([OPENED, DISPUTED]);
});

it("gives the gist of every passage, and a row with its headings", () => {
  const [first, second, table] = gistOf(text, evidence).map((gist) => gist.text);
  expect(first).toContain("opened in 1932");
  expect(first).not.toContain("Ferries");
  expect(second).toContain("opened in 1934");
  expect(table).toMatch(/Toll, in pence.*\| Bridge \| 6 \| 9 \|/s);
});

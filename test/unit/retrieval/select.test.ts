import { expect, test } from "vitest";
import { selectSources } from "../../../lib/retrieval/select.js";

const TEXT =
  "The ferry to the outer islands leaves the north pier every morning and carries 240 passengers. " +
  "Its hull was built by Halden and is painted blue each spring, before the summer timetable starts. " +
  "Tickets are sold on board, and bicycles travel free of charge on the lower deck.";

function ranked(passage: string, site: string, score: number) {
  return {
    candidate: { kind: "web" as const, title: site, url: `https://${site}/`, passage },
    language: "en",
    score,
  };
}

const selectedWith = (other: string) =>
  selectSources([ranked(TEXT, "a.test", 1), ranked(other, "b.test", 0.9)], 5);

test.each([TEXT, TEXT.toUpperCase(), `${TEXT} Read more.`, TEXT.slice(0, TEXT.indexOf("Tickets"))])(
  "drops a copy on another site (%#)",
  (copy) => expect(selectedWith(copy)).toHaveLength(1),
);

test.each([
  ["a figure", TEXT.replace("240", "420")],
  ["a name", TEXT.replace("Halden", "Rowe")],
  ["a negation", TEXT.replace("are sold", "are not sold")],
])("keeps a text that differs in %s", (_name, other) => {
  expect(selectedWith(other)).toHaveLength(2);
});

test("lets another page in before a page's third passage of about the same worth", () => {
  const passages = ["Gulls nest here.", "Seals rest there.", "Terns dive often."];
  const all = [
    ...passages.map((passage) => ranked(passage, "a.test", 1)),
    ranked("Otters hunt.", "b.test", 0.85),
  ];
  expect(selectSources(all, 3).map(({ title }) => title)).toEqual(["a.test", "a.test", "b.test"]);
});

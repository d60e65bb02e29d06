import fc from "fast-check";
import { expect, test } from "vitest";
import { ask, documents } from "./support.js";

const FERRY =
  "The island ferry is blue.\nIt carries 240 passengers and\ntwelve cars. Tickets are sold on board.";

test("quotes the one sentence that settles a question, on one line, with its source", async () => {
  const { draft } = await ask(
    "How many passengers does it carry?",
    documents("Gulls nest on the pier.", FERRY),
  );
  const quote = "It carries 240 passengers and twelve cars.";
  expect(draft).toEqual({ answer: `${quote} [2]`, keyFacts: [quote], spoken: quote });
});

test("gives nothing when no source bears on the question", async () => {
  expect((await ask("What is the capital of Peru?", documents(FERRY))).draft).toBeNull();
  expect((await ask("Why?", documents(FERRY))).draft).toBeNull();
  expect((await ask("Who sells tickets?", [])).draft).toBeNull();
});

test("quotes both sides when sources give different figures", async () => {
  const sources = documents(
    FERRY,
    "According to the harbour office, the ferry can carry 300 passengers at most.",
  );
  const { draft } = await ask("How many passengers does the ferry carry?", sources);
  expect(draft?.answer).toMatch(/240.*\[1\]/);
  expect(draft?.answer).toMatch(/300.*\[2\]/);
});

test("a source's own marks, links and tags stay text, and are not spoken", async () => {
  const passage = "The ferry [7] runs on *diesel*, says <b>[Ada](https://a.test/x) of snake_case fame.[12]";
  const { draft, answered } = await ask("What does the ferry run on?", documents(passage));
  expect(draft?.answer).toBe(
    String.raw`The ferry \[7\] runs on \*diesel\*, says \<b>\[Ada\](https\://a.test/x) of snake_case fame. [1]`,
  );
  expect(draft?.spoken).not.toMatch(/\[7\]|\*|https/);
  expect(answered).toBeGreaterThan(0.7);
});

test("quotes the part of an overlong sentence that holds the answer", async () => {
  const passage = `${"Gulls circle above the pier, ".repeat(40)}and the ferry carries 240 passengers.`;
  const { draft } = await ask("How many passengers does the ferry carry?", documents(passage));
  expect(draft?.keyFacts[0]).toContain("240 passengers");
});

test("answers each side of a comparison", async () => {
  const sources = documents("Alder is a queue for small jobs.", "Birch is a database for time series.");
  const { draft, answered } = await ask("How does Alder compare to Birch?", sources);
  expect(draft?.keyFacts).toEqual(sources.map(({ passage }) => passage));
  expect(answered).toBeGreaterThan(0.7);
});

test("an overview draws on every source", async () => {
  const { draft, answered } = await ask(
    "Summarize these files",
    documents(FERRY, "The pier was rebuilt in oak."),
  );
  expect(draft?.answer).toMatch(
    /^### file-1.txt\n\nThe island ferry is blue\. \[1\].*### file-2.txt.* oak\. \[2\]$/s,
  );
  expect(answered).toBeGreaterThan(0.7);
});

test("a summary has each section's first statements, under headings that claim nothing", async () => {
  const sources = [
    {
      heading: "Ferry › ITEM 1A. ALL THE RISKS",
      passage: "ITEM 1A. (See note 4.) Storms close the line in winter.",
    },
    { heading: "Fares were raised by 12% in May", page: 4, passage: "A day ticket costs nine euros." },
  ].map((source, index) => ({ ...documents("")[0], ...source, n: index + 1 }));
  expect((await ask("Summarize this document", sources)).draft?.answer).toBe(
    "### Ferry › ALL THE RISKS\n\nStorms close the line in winter. [1]\n\n### page 4\n\nA day ticket costs nine euros. [2]",
  );
});

test.each([
  "The bridge opened in 1932. It was designed by Ada Lovell. It crosses the River Tay.",
  "The bridge opened in 1932. It carries six lanes. It was designed by Ada Lovell.",
  "The bridge was designed by Ada Lovell. The bridge crosses the River Tay.",
])("holds only the sentence that answers, of %j", async (bridge) => {
  const tunnel = "The tunnel opened in 1992. It was designed by Bo Chen. The tunnel was designed for Ohio.";
  const { draft, answered } = await ask("Who designed the bridge?", documents(tunnel, bridge));
  expect(draft?.keyFacts).toEqual([expect.stringContaining("Ada Lovell")]);
  expect(answered).toBeGreaterThan(0.7);
});

test("a disagreement is shown by its two sides, and its absence is not validated", async () => {
  const question = "What do these files disagree on?";
  const found = await ask(
    question,
    documents(FERRY, "The pier is long. It carries 300 passengers and twelve cars."),
  );
  expect(found.draft?.answer).toBe(
    "It carries 240 passengers and twelve cars. [1] It carries 300 passengers and twelve cars. [2]",
  );
  expect(found.answered).toBeGreaterThan(0.7);
  expect((await ask(question, documents(FERRY, "The pier is long."))).answered).toBeLessThan(0.7);
});

test("any answer is short, and made of its sources' own words", async () => {
  const word = fc.oneof(
    fc.constantFrom("ferry", "carries", "240", "The", "cars.", "[3]", "*", "渡轮。"),
    fc.string(),
  );
  const passage = fc
    .array(word, { minLength: 1, maxLength: 300, size: "max" })
    .map((words) => words.join(" "));
  const question = fc.constantFrom("How many cars does the ferry carry?", "Summarize this document");
  const property = fc.asyncProperty(
    question,
    fc.array(passage, { maxLength: 3 }),
    async (asked, passages) => {
      const { draft, answered } = await ask(asked, documents(...passages));
      expect(draft?.answer.length ?? 0).toBeLessThanOrEqual(asked.startsWith("How") ? 600 : 4_000);
      expect(answered >= 0 && answered <= 1).toBe(true);
      const text = passages.join(" ").replace(/\s+/g, " ");
      for (const fact of draft?.keyFacts ?? []) expect(text).toContain(fact);
    },
  );
  await fc.assert(property, { numRuns: 30 });
});

import { afterAll, beforeAll, expect, test } from "vitest";
import { splitSections } from "../../../activities/documents/indexing.js";
import { buildPdf } from "../../support/files.js";
import { Library } from "../../support/library.js";
import { RESULTS } from "../../support/pdf-tables.js";
import { read } from "../../unit/documents/read.js";

let library: Library;
let reports: string;

async function add(conversationId, name, bytes) {
  await library.add(conversationId, name, await splitSections((await read(name, bytes)).sections));
}
const firstFor = async (question, conversationId = reports) =>
  (await library.gather({ conversationId, question })).sources[0];

beforeAll(async () => {
  library = await Library.open();
  reports = await library.conversation();
  await add(reports, "Norvik 2023.pdf", await buildPdf(RESULTS));
  await add(
    reports,
    "Tessel 2023.pdf",
    await buildPdf(["Net sales rose, and net sales will rise. Adjusted EBITDA fell in fiscal 2023."]),
  );
});
afterAll(() => library.close());

test.each([
  ["What was adjusted EBITDA in FY2023?", 3],
  ["What were Norvik's net sales in fiscal 2023?", 4],
  ["What does the P&L show? Round your answer, and explain how the prices were raised.", 4],
  ["Is the gross margin improving?", 4],
  ["What is under Reconciliation of Non-GAAP Measures?", 3],
  ["What were net sales on page 2?", 2],
  ["What does page 3 say?", 3],
])("%j finds page %i first", async (question, page) => {
  expect(await firstFor(question)).toMatchObject({ title: "Norvik 2023.pdf", page });
});

test("a named file goes first", async () => {
  expect((await firstFor("What happened to Tessel's net sales?"))?.title).toBe("Tessel 2023.pdf");
});

test("one id finds its row among 10,000, whatever language the names look like", async () => {
  const names = ["Jansen", "de Vries", "van den Berg", "Okafor", "Müller", "García", "Rossi"];
  const cities = ["Den Haag", "Leeds", "Köln", "Sevilla", "Torino"];
  const rows = Array.from({ length: 10_000 }, (_, at) =>
    [
      10_000 + at,
      `INV-${at % 100}-${Math.floor(at / 100)}`,
      names[Math.floor(at / 90) % 7],
      cities[at % 5],
      "open",
      `${at % 997}.50`,
    ].join(),
  );
  const conversationId = await library.conversation();
  await add(
    conversationId,
    "orders.csv",
    Buffer.from(["Order,Invoice,Customer,City,Status,Amount", ...rows].join("\n")),
  );
  expect((await firstFor("What is the amount of order 19993?", conversationId))?.passage).toContain(
    "| 19993 |",
  );
  expect((await firstFor("Who got INV-42-17?", conversationId))?.passage).toContain("| INV-42-17 |");
});

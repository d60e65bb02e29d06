import { readFile } from "node:fs/promises";
import { afterAll, beforeAll, expect, test } from "vitest";
import type { Turn } from "../../../lib/contract/turn.js";
import {
  buildDocx,
  buildOfficeContainer,
  buildPdf,
  scannedPage,
  wordParagraph,
} from "../../support/files.js";
import { type Stack, startStack } from "../../support/stack.js";

const FACT = "The Kestrel bridge is 503 metres long.";
const QUESTION = "How long is the Kestrel bridge?";

let stack: Stack;
beforeAll(async () => {
  stack = await startStack();
});
afterAll(() => stack?.stop());

const topic = (name: string, user = "reader") => stack.client.conversation(user, name);
const citedDocuments = (turn: Turn) => turn.research?.sources.map((source) => source.title);

function upload(name: string, query: string, body: Buffer | FormData) {
  return fetch(`${stack.url}${topic(name).path}/documents?${query}`, { method: "POST", body });
}

test("a PDF sent as the raw body is cited with its page", async () => {
  const pdf = await buildPdf(["The ferry runs hourly.", FACT, scannedPage]);
  const response = await upload("raw", "name=survey.pdf&wait=true", pdf);
  const document = await response.json();
  expect(response.status).toBe(200);
  expect(document).toMatchObject({
    status: "ready",
    pages: 3,
    warnings: [expect.stringContaining("page 3")],
  });

  const { research } = await topic("raw").ask(QUESTION);
  expect(research?.sources[0]).toMatchObject({
    documentId: document.id,
    title: "survey.pdf",
    page: 2,
    passage: FACT,
  });
});

test.each(["Zoë’s 100% + more.txt", "报告 2024.txt", "تقرير.txt"])(
  "the name %s survives a form and a query",
  async (name) => {
    const form = new FormData();
    form.set("file", new Blob([`In a form: ${name}`]), name);
    expect(await (await upload("names", "wait=true", form)).json()).toMatchObject({ name, status: "ready" });
    expect(await topic("names").addDocument(name, Buffer.from(`Raw: ${name}`))).toMatchObject({ name });
  },
);

test("the text is served as it was read, and never as a page", async () => {
  const docx = buildDocx(wordParagraph("Größe", "Heading1") + wordParagraph("A &lt;b&gt; tag."));
  const { id } = await topic("text").addDocument("a.docx", docx);
  const response = await fetch(`${stack.url}${topic("text").path}/documents/${id}/text`);
  expect(response.headers.get("content-type")).toBe("text/plain; charset=utf-8");
  expect(await response.text()).toBe("Größe\n\nA <b> tag.");
});

test("the same file is stored once, even when sent twice at once under two names", async () => {
  const [first, second] = await Promise.all(
    ["a.txt", "copy.txt"].map((name) => topic("twice").addDocument(name, Buffer.from(FACT))),
  );
  expect(second?.id).toBe(first?.id);
  expect(await topic("twice").documents()).toHaveLength(1);
});

test.each([
  ["locked.pdf", () => buildPdf([FACT], { userPassword: "open" }), /password/],
  ["scan.pdf", () => buildPdf([scannedPage]), /OCR/],
  ["old.doc", async () => buildOfficeContainer("WordDocument"), /\.docx/],
  ["cut.pdf", async () => (await buildPdf([FACT])).subarray(0, 200), /damaged/],
  ["empty.txt", async () => Buffer.alloc(0), /empty/],
])("%s gets a 422 that says why, each time", async (name, build, reason) => {
  const bytes = await build();
  for (const _ of ["first", "again"]) {
    const response = await upload("refused", `name=${name}&wait=true`, bytes);
    expect([response.status, (await response.json()).detail]).toEqual([422, expect.stringMatching(reason)]);
  }
});

test("a question asked just after an upload waits for it", async () => {
  const pdf = await buildPdf([...Array(40).fill("The ferry runs hourly. ".repeat(100)), FACT]);
  expect(await topic("waits").addDocument("long.pdf", pdf, { wait: false })).toMatchObject({
    status: "pending",
  });
  expect((await topic("waits").ask(QUESTION)).research?.answer).toContain("503 metres");
});

test("a conversation sees only its own documents", async () => {
  const { id } = await topic("private").addDocument("secret.txt", Buffer.from(FACT));
  for (const other of [topic("public"), topic("private", "someone-else")]) {
    await other.addDocument("own.txt", Buffer.from("The Kestrel bridge is painted grey."));
    expect(citedDocuments(await other.ask("What colour and how long is the Kestrel bridge?"))).not.toContain(
      "secret.txt",
    );
    await expect(other.documentText(id)).rejects.toMatchObject({ status: 404 });
    await expect(other.deleteDocument(id)).rejects.toMatchObject({ status: 404 });
  }
  expect(citedDocuments(await topic("private").ask(QUESTION))).toEqual(["secret.txt"]);
});

test("a deleted document is never cited again, and old turns keep their quotes", async () => {
  const conversation = topic("deleted");
  const { id } = await conversation.addDocument("a.txt", Buffer.from(FACT));
  const before = await conversation.ask(QUESTION);
  await conversation.deleteDocument(id);

  expect(await conversation.documents()).toEqual([]);
  await expect(conversation.documentText(id)).rejects.toMatchObject({ status: 404 });
  expect(citedDocuments(await conversation.ask(QUESTION))).toEqual([]);
  expect((await conversation.turn(before.id)).research?.sources).toMatchObject([{ passage: FACT }]);
});

test("a workbook's cell is cited by its sheet and rows", async () => {
  await topic("sheet").addDocument(
    "accounts.xlsx",
    await readFile(new URL("../../fixtures/files/accounts.xlsx", import.meta.url)),
  );
  const { research } = await topic("sheet").ask("What were net sales in the year 2023?");
  expect(research?.sources[0]).toMatchObject({
    sheet: "Income",
    rows: { first: 7, last: 11 },
    passage: expect.stringContaining("14,694"),
  });
});

import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { copyPassages } from "../../../lib/store/passages.js";
import { Library } from "../../support/library.js";

let library: Library;
let conversationId: string;
beforeAll(async () => {
  library = await Library.open();
});
beforeEach(async () => {
  conversationId = await library.conversation();
});
afterAll(() => library.close());

const TOLL = "The toll for a car is 3.50 euros.";
const page = (site: string, text: string) => ({ title: "A page", url: `https://${site}/`, text });

async function passagesFor(question: string, request = {}) {
  return (await library.gather({ conversationId, question, ...request })).sources.map(
    ({ passage }) => passage,
  );
}

test("a rare word outweighs a common one, and a source keeps its place", async () => {
  const common = ["north", "south", "east", "west"].map(
    (side) => `The ${side} bridge is a bridge among bridges.`,
  );
  const rare = { text: "Corrosion was found on the cables.", page: 7, heading: "Upkeep" };
  const documentId = await library.add(conversationId, "report.pdf", [...common, rare]);
  const { sources } = await library.gather({ conversationId, question: "Does the bridge have corrosion?" });
  const place = { title: "report.pdf", documentId, page: 7, heading: "Upkeep" };
  expect(sources[0]).toEqual({ n: 1, kind: "document", ...place, passage: rare.text });
  expect(sources.map(({ n }) => n)).toEqual(sources.map((_, index) => index + 1));
});

test("each passage is searched by the rules of its own language", async () => {
  const english = "The war ended when the houses were rebuilt by the people of the town.";
  const german = "Die alten Häuser wurden nach dem Brand von den Bürgern der Stadt erneuert.";
  const japanese = "東京タワーは1958年に完成しました。";
  await library.add(conversationId, "mixed.txt", [english, german, japanese]);
  expect(await passagesFor("Wie war das Haus?")).toEqual([german]);
  expect(await passagesFor("Who rebuilds a house?")).toEqual([english]);
  expect(await passagesFor("東京タワーはいつ完成しましたか")).toEqual([japanese]);
});

test("a conversation sees only its own documents, and nothing without bearing", async () => {
  await library.add(await library.conversation(), "theirs.txt", ["The toll for a lorry is 9 euros."]);
  await library.add(conversationId, "ours.txt", [TOLL, "Gulls nest on the towers."]);
  expect(await passagesFor("What is the toll?")).toEqual([TOLL]);
  expect(await passagesFor("What is the toll?", { conversationId: null })).toEqual([]);
  expect(await passagesFor("What is the capital of Peru?")).toEqual([]);
});

test("a deleted document is never cited again, but a fork keeps its copy", async () => {
  const fromDocumentId = await library.add(conversationId, "tolls.txt", [TOLL]);
  const { sources: extra } = await library.gather({ conversationId, question: "What is the toll?" });
  const toConversationId = await library.conversation();
  const toDocumentId = await library.document(toConversationId, "tolls.txt");
  await copyPassages(library.database, { fromDocumentId, toDocumentId, toConversationId });
  await library.database.rows("DELETE FROM documents WHERE id = $1", [fromDocumentId]);
  expect(await passagesFor("What is the toll?", { extra })).toEqual([]);
  expect(await passagesFor("What is the toll?", { conversationId: toConversationId })).toEqual([TOLL]);
});

test("indexing again replaces the index, and takes text that Postgres would refuse", async () => {
  const documentId = await library.add(conversationId, "tolls.txt", [TOLL]);
  const passages = [{ text: "The toll\0 is gone \ud800." }];
  await library.index({ conversationId, documentId, title: "tolls.txt", passages });
  expect(await passagesFor("What is the toll?")).toEqual(["The toll is gone \uFFFD."]);
});

test("documents and web pages are ranked together, without copies", async () => {
  await library.add(conversationId, "notes.txt", [TOLL]);
  const lorries = "The toll for a lorry is 9 euros.";
  const gulls = "Gulls nest on the towers.";
  const pages = [[page("a.test", gulls), page("b.test", lorries)], [page("c.test", lorries)]];
  expect(await passagesFor("What is the toll for a lorry?", { pages })).toEqual([lorries, TOLL, gulls]);
  expect(await passagesFor("What is the toll for a car?", { pages })).toEqual([TOLL, lorries, gulls]);
});

test("the web's top results stand when the question is in another language", async () => {
  const pages = [[page("a.test", TOLL)]];
  expect(await passagesFor("Phí qua cầu là bao nhiêu?", { pages })).toEqual([TOLL]);
});

test("an overview spreads over the newest document, or the one that is named", async () => {
  const chapters = Array.from({ length: 40 }, (_, index) => `Chapter ${index} tells of the sea.`);
  await library.add(conversationId, "budget.txt", [TOLL]);
  await library.add(conversationId, "voyage.txt", chapters);
  expect(await passagesFor("Summarize this document", { limit: 2 })).toEqual(
    [0, 10, 20, 30].map((at) => chapters[at]),
  );
  expect(await passagesFor("Summarize budget.txt")).toEqual([TOLL]);
  expect(await passagesFor("Summarize these files", { limit: 2 })).toEqual([
    TOLL,
    ...[0, 13, 26].map((at) => chapters[at]),
  ]);
});

test("a summary begins each section, and a section is found by its heading", async () => {
  const passages = ["Tolls", "Tolls", "Tolls", "Tolls › Night", "Ferries", "Staff", "Staff"].map(
    (heading, index) => ({
      heading: `Harbour › ${heading}`,
      text: `Paragraph ${index} is ${heading === "Ferries" ? "short" : "somewhat longer"}.`,
    }),
  );
  const at = (...positions: number[]) => positions.map((position) => passages[position].text);
  await library.add(conversationId, "tolls-and-more.md", passages);
  expect(await passagesFor("Summarize this document", { limit: 2 })).toEqual(at(0, 2, 4, 5));
  expect(await passagesFor("Summarize the section on tolls", { limit: 2 })).toEqual(at(0, 3));
});

test("earlier questions settle a close call, and no other", async () => {
  const [court, shop] = ["File a restraining order with the clerk of the court.", "File an order online."];
  await library.add(conversationId, "notes.txt", [court, shop, TOLL]);
  const context = ["What is a restraining order?"];
  expect((await passagesFor("How do I file an order?"))[0]).toBe(shop);
  expect((await passagesFor("How do I file an order?", { context }))[0]).toBe(court);
  expect((await passagesFor("What is the toll for a car?", { context }))[0]).toBe(TOLL);
});

test("conflicting passages come first when a disagreement is asked for", async () => {
  const filler = (word: string) => Array.from({ length: 20 }, (_, index) => `${word} ${index}.`);
  const other = "The toll for a car is 4 euros.";
  await library.add(conversationId, "a.txt", [...filler("Gulls nest on ledge"), TOLL]);
  await library.add(conversationId, "b.txt", [...filler("Seals rest by buoy"), other]);
  expect((await passagesFor("What do these files disagree on?")).slice(0, 2).sort()).toEqual([TOLL, other]);
});

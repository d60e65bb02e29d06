import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { embedNextBatch } from "../../../activities/documents/embed.js";
import type { Embedder } from "../../../lib/providers/embedding/embedder.js";
import { Database } from "../../../lib/store/database.js";
import { copyPassages } from "../../../lib/store/passages.js";
import { hasVectorSupport } from "../../../lib/store/vectors.js";
import { Library } from "../../support/library.js";

const DOGS = "Dogs may ride on the lower deck.";
const GULLS = "Gulls nest on the pier.";
const signal = new AbortController().signal;

let library: Library;
let conversationId: string;
let documentId: string;
beforeAll(async () => {
  library = await Library.open();
});
beforeEach(async ({ skip }) => {
  skip(!(await hasVectorSupport(library.database)), "This Postgres lacks pgvector.");
  conversationId = await library.conversation();
  documentId = await library.add(conversationId, "ferry.txt", [GULLS, DOGS]);
});
afterAll(() => library.close());

/** Knows one thing: that dogs are pets. */
function petEmbedder() {
  const embed = vi.fn<Embedder["embed"]>(async (texts) =>
    texts.map((text) => Float32Array.from(/dog|pet/i.test(text) ? [1, 0] : [0, 1])),
  );
  return { id: randomUUID(), info: { name: "pets", detail: "" }, embed };
}

async function embedAll(embedder: Embedder, scope = { documentId }) {
  while (await embedNextBatch({ database: library.database, embedder }, scope, signal));
  return embedder;
}

async function passagesFor(question: string, embedder: Embedder, request = {}) {
  const { sources } = await library.gather({ conversationId, question, ...request }, { embedder });
  return sources.map(({ passage }) => passage);
}

test("finds a passage that shares no word with the question, in a fork too", async () => {
  const embedder = await embedAll(petEmbedder());
  expect(await passagesFor("Are pets welcome?", embedder)).toEqual([DOGS]);

  const toConversationId = await library.conversation();
  const toDocumentId = await library.document(toConversationId, "ferry.txt");
  await copyPassages(library.database, { fromDocumentId: documentId, toDocumentId, toConversationId });
  expect(await passagesFor("Are pets welcome?", embedder, { conversationId: toConversationId })).toEqual([
    DOGS,
  ]);
});

test("another model's vectors are not used, and cost no call", async () => {
  await embedAll(petEmbedder());
  const other = petEmbedder();
  expect(await passagesFor("Are pets welcome?", other)).toEqual([]);
  expect(other.embed).not.toHaveBeenCalled();
});

test("an embedder that fails leaves keywords and a warning", async () => {
  const embedder = petEmbedder();
  await embedAll(embedder);
  embedder.embed.mockRejectedValue(new Error("The server is down."));
  expect(
    await library.gather({ conversationId, question: "Where do gulls nest?" }, { embedder }),
  ).toMatchObject({
    sources: [{ passage: GULLS }],
    warnings: [expect.stringContaining("The server is down.")],
  });
});

test("two runs at once embed each passage once", async () => {
  const long = await library.add(
    conversationId,
    "log.txt",
    Array.from({ length: 70 }, (_, day) => `Day ${day}.`),
  );
  const embedder = petEmbedder();
  await Promise.all([embedAll(embedder, { documentId: long }), embedAll(embedder, { documentId: long })]);
  const rows = await library.database.rows("SELECT FROM passage_vectors WHERE embedder = $1", [embedder.id]);
  expect(rows).toHaveLength(70);
});

test("a document that is deleted during a batch ends the work quietly", async () => {
  const embedder = petEmbedder();
  embedder.embed.mockImplementation(async (texts) => {
    await library.database.rows("DELETE FROM documents WHERE id = $1", [documentId]);
    return texts.map(() => Float32Array.from([1, 0]));
  });
  await embedAll(embedder);
  expect(embedder.embed).toHaveBeenCalledOnce();
});

test("keywords alone serve where pgvector cannot be set up", async ({ onTestFinished }) => {
  const embedder = petEmbedder();
  const url = new URL(library.database.url);
  url.searchParams.set("options", "-c default_transaction_read_only=on");
  const database = new Database({ url: url.href });
  onTestFinished(() => database.close());
  expect(await embedNextBatch({ database, embedder }, {}, signal)).toBe(0);
  const found = await library.gather(
    { conversationId, question: "Where do gulls nest?" },
    { database, embedder },
  );
  expect(found).toMatchObject({ sources: [{ passage: GULLS }], warnings: [] });
});

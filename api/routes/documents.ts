import { z } from "zod";
import { type Document, documentSchema } from "../../lib/contract/document.js";
import { LIMITS } from "../../lib/contract/limits.js";
import { conversationPath } from "../../lib/contract/names.js";
import { lockConversation } from "../../lib/store/conversations.js";
import {
  addDocument,
  deleteDocument,
  documentText,
  findDocument,
  listDocuments,
} from "../../lib/store/documents.js";
import { startReading } from "../../lib/temporal/start.js";
import { orLeaveToSweep } from "../http/after-commit.js";
import { readUpload } from "../http/parse.js";
import { HttpProblem } from "../http/problem.js";
import { type Call, type Route, route } from "../http/route.js";
import { waitField, waitUntil } from "../http/waiting.js";
import { CONVERSATION, conversationOf, itemOf, nameOf } from "./lookup.js";

const LONGEST_NAME = 255;

export const documentRoutes: Route[] = [
  route({
    operation: "addDocument",
    method: "post",
    path: `${CONVERSATION}/documents`,
    summary: "Add a file, as the raw body or in a form. The same file twice is stored once.",
    query: z.object({
      name: z.string().optional().describe("The file's name, unless a form gives it."),
      wait: waitField,
    }),
    upload: ["application/octet-stream", "multipart/form-data"],
    replies: {
      200: { description: "With `wait`: it is ready.", schema: documentSchema },
      202: { description: "Accepted. Questions asked from now on wait for it.", schema: documentSchema },
    },
    async handle(call) {
      const { database, temporal, request, response, query } = call;
      const names = nameOf(call);
      const file = await readUpload(request, response, LIMITS.documentBytes);
      const name = fileName(query.name ?? file.name);
      if (file.bytes.length === 0)
        throw new HttpProblem(422, `${name} is empty. Save it again with its text.`);

      const { conversation, added } = await database.transaction(async (sql) => {
        const conversation = await lockConversation(sql, names);
        return { conversation, added: await addDocument(sql, conversation.id, name, file.bytes) };
      });
      if (added.status === "pending")
        await orLeaveToSweep(call, startReading(temporal, conversation.key, added.id));

      const document = query.wait ? await onceRead(call, conversation.id, added) : added;
      if (document.status === "failed") {
        // This caller hears why. A refusal that nobody waited for stays in the list instead.
        await deleteDocument(database, document.id);
        throw new HttpProblem(422, document.error ?? `${name} cannot be read.`);
      }
      response.location(`${conversationPath(names)}/documents/${added.id}`);
      response.status(query.wait && document.status === "ready" ? 200 : 202).json(document);
    },
  }),

  route({
    operation: "listDocuments",
    method: "get",
    path: `${CONVERSATION}/documents`,
    summary: "The conversation's documents, oldest first.",
    replies: {
      200: { description: "The documents.", schema: z.object({ documents: z.array(documentSchema) }) },
    },
    handle: async (call) =>
      call.response.json({ documents: await listDocuments(call.database, (await conversationOf(call)).id) }),
  }),

  route({
    operation: "getDocument",
    method: "get",
    path: `${CONVERSATION}/documents/{id}`,
    summary: "One document: whether it has been read, or why it was refused.",
    query: z.object({ wait: waitField }),
    replies: { 200: { description: "The document.", schema: documentSchema } },
    async handle(call) {
      const { conversationId, document } = await documentOf(call);
      call.response.json(call.query.wait ? await onceRead(call, conversationId, document) : document);
    },
  }),

  route({
    operation: "getDocumentText",
    method: "get",
    path: `${CONVERSATION}/documents/{id}/text`,
    summary: "A document's text, as it was read.",
    replies: { 200: { description: "The text.", types: ["text/plain"] } },
    async handle(call) {
      const { document } = await documentOf(call);
      const text = await documentText(call.database, document.id);
      if (text === null)
        throw new HttpProblem(409, document.error ?? "It is still being read. Try again shortly.");
      call.response.type("text/plain").send(text);
    },
  }),

  route({
    operation: "deleteDocument",
    method: "delete",
    path: `${CONVERSATION}/documents/{id}`,
    summary: "Remove a document. It is never cited again; old turns keep their quotes.",
    replies: { 204: { description: "It is gone." } },
    async handle(call) {
      await deleteDocument(call.database, (await documentOf(call)).document.id);
      call.response.status(204).end();
    },
  }),
];

async function documentOf(call: Call): Promise<{ conversationId: string; document: Document }> {
  const { id: conversationId } = await conversationOf(call);
  const document = await itemOf(call, { kind: "document" }, (id) =>
    findDocument(call.database, conversationId, id),
  );
  return { conversationId, document };
}

async function onceRead(call: Call, conversationId: string, document: Document): Promise<Document> {
  let latest: Document | null = document;
  await waitUntil(call, document.id, async () => {
    latest = await findDocument(call.database, conversationId, document.id);
    return latest?.status !== "pending";
  });
  if (!latest) throw new HttpProblem(404, `${document.name} was deleted while it was being read.`);
  return latest;
}

/** Without its folders or control characters. It is only ever shown, never used as a path. */
function fileName(given: string | undefined): string {
  const name = (given?.split(/[/\\]/).at(-1) ?? "").replace(/[\p{Cc}\p{Surrogate}]/gu, "").trim();
  if (name && name.length <= LONGEST_NAME) return name;
  throw new HttpProblem(
    400,
    `The file needs a name of 1 to ${LONGEST_NAME} characters: add ?name=report.pdf.`,
  );
}

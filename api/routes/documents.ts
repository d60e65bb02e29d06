import { pipeline } from "node:stream/promises";
import { z } from "zod";
import { type Document, documentSchema } from "../../lib/contract/document.js";
import {
  deleteDocument,
  documentText,
  findDocument,
  keptFile,
  listDocuments,
} from "../../lib/store/documents.js";
import { chooseRange } from "../http/bytes.js";
import { HttpProblem } from "../http/problem.js";
import { type Call, type Route, route } from "../http/route.js";
import { waitField, waitUntil } from "../http/waiting.js";
import { CONVERSATION, conversationOf, itemOf } from "./lookup.js";

export const documentRoutes: Route[] = [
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
    operation: "getDocumentFile",
    method: "get",
    path: `${CONVERSATION}/documents/{id}/file`,
    summary: "The file as it was added or fetched, whole or by byte range.",
    replies: {
      200: { description: "The file.", types: ["*/*"] },
      206: { description: "The range asked for.", types: ["*/*"] },
    },
    async handle(call) {
      const { request, response } = call;
      const { name, fileType, id } = (await documentOf(call)).document;
      const file = await keptFile(call.database, id);
      if (!file) throw new HttpProblem(404, `The file of ${name} is not kept. Add it again.`);
      const { start, end } = chooseRange(call, file.size, file.sha256);
      if (request.fresh) return response.status(304).end();
      // Only a PDF is shown in place: a page or a script from a stranger must never run as one of ours.
      if (fileType !== "application/pdf") response.attachment(name);
      response.setHeader("content-type", fileType ?? "application/octet-stream");
      response.setHeader("content-length", end - start);
      if (request.method === "HEAD") return response.end();
      // A file that is replaced meanwhile ends short, and the reply is then cut.
      response.strictContentLength = true;
      return pipeline(file.pieces(start, end), response);
    },
  }),

  route({
    operation: "deleteDocument",
    method: "delete",
    path: `${CONVERSATION}/documents/{id}`,
    summary: "Remove a document. It is never cited again; old turns keep their quotes.",
    replies: { 204: { description: "It is gone." } },
    async handle(call) {
      const { document } = await documentOf(call);
      await call.database.transaction((sql) => deleteDocument(sql, document.id));
      call.response.status(204).end();
    },
  }),
];

export async function documentOf(call: Call): Promise<{ conversationId: string; document: Document }> {
  const { id: conversationId } = await conversationOf(call);
  const document = await itemOf(call, { kind: "document" }, (id) =>
    findDocument(call.database, conversationId, id),
  );
  return { conversationId, document };
}

export async function onceRead(call: Call, conversationId: string, document: Document): Promise<Document> {
  let latest: Document | null = document;
  await waitUntil(call, document.id, async () => {
    latest = await findDocument(call.database, conversationId, document.id);
    return latest?.status !== "pending";
  });
  if (!latest) throw new HttpProblem(404, `${document.name} was deleted while it was being read.`);
  return latest;
}

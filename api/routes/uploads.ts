import { z } from "zod";
import { limitsOf } from "../../lib/config/settings.js";
import { addressSchema, documentSchema } from "../../lib/contract/document.js";
import { LIMITS } from "../../lib/contract/limits.js";
import { conversationPath, slugOf } from "../../lib/contract/names.js";
import { lockConversation } from "../../lib/store/conversations.js";
import type { Sql } from "../../lib/store/database.js";
import {
  addAddress,
  addFile,
  addOrReplaceFile,
  type Change,
  deleteDocument,
  findDocument,
  type NewFile,
  readAgain,
  replaceFile,
} from "../../lib/store/documents.js";
import { withinStorage } from "../../lib/store/usage.js";
import { startReading } from "../../lib/temporal/start.js";
import { parse, readUpload } from "../http/parse.js";
import { HttpProblem } from "../http/problem.js";
import { type Call, type Route, route } from "../http/route.js";
import { orLeaveToSweep, waitField } from "../http/waiting.js";
import { documentOf, onceRead } from "./documents.js";
import { CONVERSATION, nameOf } from "./lookup.js";

const FILE_BODY = ["application/octet-stream", "multipart/form-data"];
const REPLIES = {
  200: { description: "With `wait`: it is ready.", schema: documentSchema },
  202: { description: "Accepted. Questions asked from now on wait for it.", schema: documentSchema },
};
/** More than an address can take, however it is escaped. */
const LONGEST_ADDRESS_BODY = 8 * LIMITS.addressCharacters;

const addressRequestSchema = z.strictObject({ url: addressSchema });

export const uploadRoutes: Route[] = [
  route({
    operation: "addDocument",
    method: "post",
    path: `${CONVERSATION}/documents`,
    summary: "Add a file, as the raw body or in a form, or with no `name` an address. Each is stored once.",
    query: z.object({
      name: z.string().optional().describe("The file's name, unless a form gives it."),
      replace: z
        .stringbool({ error: "must be true or false" })
        .optional()
        .describe("Replace the file of the same name, if there is one."),
      wait: waitField,
    }),
    body: addressRequestSchema,
    upload: FILE_BODY,
    replies: REPLIES,
    async handle(call) {
      const { request, response, query } = call;
      const { bytes, name: formName } = await readUpload(request, response, LIMITS.documentBytes);
      const name = query.name ?? formName;
      const url = name === undefined ? addressIn(bytes) : undefined;
      if (url) return commitAndReply(call, (sql, conversationId) => addAddress(sql, conversationId, url));
      const file = checkedFile(name, bytes);
      const add = query.replace ? addOrReplaceFile : addFile;
      return commitAndReply(call, (sql, conversationId) => add(sql, conversationId, file));
    },
  }),

  route({
    operation: "replaceDocument",
    method: "put",
    path: `${CONVERSATION}/documents/{id}`,
    summary: "Replace a document with a file. It keeps its id, and its old text if the file is refused.",
    query: z.object({ name: z.string().optional().describe("A new name for it."), wait: waitField }),
    upload: FILE_BODY,
    replies: REPLIES,
    async handle(call) {
      const { document } = await documentOf(call);
      const { bytes, name } = await readUpload(call.request, call.response, LIMITS.documentBytes);
      const file = checkedFile(call.query.name ?? name ?? document.name.replace(/[/\\]/g, " "), bytes);
      return commitAndReply(call, (sql, conversationId) =>
        replaceFile(sql, conversationId, document.id, file),
      );
    },
  }),

  route({
    operation: "readDocumentAgain",
    method: "post",
    path: `${CONVERSATION}/documents/{id}/read`,
    summary: "Read a document's kept file again, as after an upgrade, or fetch its address again.",
    query: z.object({ wait: waitField }),
    replies: REPLIES,
    async handle(call) {
      const { document } = await documentOf(call);
      return commitAndReply(call, (sql) => readAgain(sql, document.id));
    },
  }),
];

/** Commits a change, starts the reading that it calls for, and answers with the document. */
async function commitAndReply(
  call: Call<{ wait?: boolean }>,
  change: (sql: Sql, conversationId: string) => Promise<Change>,
): Promise<void> {
  const { database, temporal, response, query } = call;
  const names = nameOf(call);
  const { conversation, toRead, accepted } = await database.transaction((sql) =>
    withinStorage(sql, slugOf(names.user), limitsOf(call.settings), async () => {
      const conversation = await lockConversation(sql, names);
      const { id, toRead } = await change(sql, conversation.id);
      return { conversation, toRead, accepted: await findDocument(sql, conversation.id, id) };
    }),
  );
  if (!accepted) throw new HttpProblem(404, "The document was deleted meanwhile.");
  if (toRead) await orLeaveToSweep(call, startReading(temporal, conversation.key, toRead));

  const document = query.wait ? await onceRead(call, conversation.id, accepted) : accepted;
  if (toRead && document.error) {
    // This caller hears why. A refusal that nobody waited for stays in the list instead.
    if (document.status === "failed") await database.transaction((sql) => deleteDocument(sql, document.id));
    throw new HttpProblem(422, document.error);
  }
  response.location(`${conversationPath(names)}/documents/${document.id}`);
  response.status(query.wait && document.status === "ready" ? 200 : 202).json(document);
}

/** Undefined unless the body is JSON with a `url`: anything else is a file that lacks its name. */
function addressIn(body: Buffer): string | undefined {
  let json: unknown;
  try {
    json = JSON.parse(body.toString("utf8", 0, LONGEST_ADDRESS_BODY));
  } catch {
    return undefined;
  }
  return "url" in Object(json) ? parse(addressRequestSchema, json, "The body").url : undefined;
}

/** Its name loses folders and control characters. It is only ever shown, never used as a path. */
function checkedFile(given: string | undefined, bytes: Buffer): NewFile {
  const name = (given?.split(/[/\\]/).at(-1) ?? "").replace(/[\p{Cc}\p{Surrogate}]/gu, "").trim();
  if (!name || name.length > LIMITS.documentNameCharacters) {
    throw new HttpProblem(
      400,
      `The file needs a name of 1 to ${LIMITS.documentNameCharacters} characters: add ?name=report.pdf. For an address, send {"url": "https://…"}.`,
    );
  }
  if (bytes.length === 0) throw new HttpProblem(422, `${name} is empty. Save it again with its text.`);
  return { name, bytes };
}

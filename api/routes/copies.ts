import { z } from "zod";
import { limitsOf } from "../../lib/config/settings.js";
import { topicSchema } from "../../lib/contract/conversation.js";
import {
  type ConversationExport,
  EXPORT_FORMATS,
  exportSchema,
  PAPER_FORMATS,
  type PaperFormat,
} from "../../lib/contract/export.js";
import { conversationPath, slugOf } from "../../lib/contract/names.js";
import { forkRequestSchema } from "../../lib/contract/requests.js";
import { EMPTY_MEMORY } from "../../lib/conversation/memory.js";
import { loadSnapshot } from "../../lib/store/conversations.js";
import { listDocuments } from "../../lib/store/documents.js";
import { forkConversation } from "../../lib/store/fork.js";
import { withoutOutdated } from "../../lib/store/turns/outdated.js";
import { allTurns } from "../../lib/store/turns/read.js";
import { withinStorage } from "../../lib/store/usage.js";
import { asHtml } from "../formats/paper/html.js";
import { asMarkdown } from "../formats/paper/markdown.js";
import { conversationPaper, type Paper, turnPaper } from "../formats/paper/paper.js";
import { markdownReport } from "../formats/report.js";
import { type Call, type Route, route } from "../http/route.js";
import { CONVERSATION, conversationOf, turnOf } from "./lookup.js";

const PAPER_TYPES = [
  "text/markdown",
  "text/html",
  "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
];

export const copyRoutes: Route[] = [
  route({
    operation: "exportConversation",
    method: "get",
    path: `${CONVERSATION}/export`,
    summary: "The whole conversation, as a readable report or as data.",
    query: z.object({ format: z.enum(EXPORT_FORMATS).default("md") }),
    replies: {
      200: { description: "The export.", schema: exportSchema, types: ["application/json", ...PAPER_TYPES] },
    },
    async handle(call) {
      const { format } = call.query;
      const everything = await collect(call);
      const file =
        format === "json"
          ? JSON.stringify(everything, null, 2)
          : format === "md"
            ? markdownReport(everything)
            : await written(conversationPaper(everything), format);
      call.response.attachment(`${slugOf(everything.topic)}.${format}`).send(file);
    },
  }),

  route({
    operation: "exportTurn",
    method: "get",
    path: `${CONVERSATION}/turns/{id}/export`,
    summary: "One report or answer as a file, with footnotes, and with a verdict after each doubted claim.",
    query: z.object({ format: z.enum(PAPER_FORMATS).default("md") }),
    replies: { 200: { description: "The file.", types: PAPER_TYPES } },
    async handle(call) {
      const { format } = call.query;
      const { conversation, turn } = await turnOf(call);
      const file = await written(turnPaper(turn), format);
      call.response.attachment(`${slugOf(conversation.topic)}-${turn.number}.${format}`).send(file);
    },
  }),

  route({
    operation: "forkConversation",
    method: "post",
    path: `${CONVERSATION}/fork`,
    summary: "Start a new topic after any turn, with the state as it then was and the documents.",
    body: forkRequestSchema,
    replies: { 201: { description: "The new topic.", schema: topicSchema } },
    async handle(call) {
      const [request, origin] = [await call.body(), await conversationOf(call)];
      const fork = await call.database.transaction((sql) =>
        withinStorage(sql, slugOf(origin.user), limitsOf(call.settings), () =>
          forkConversation(sql, origin, request),
        ),
      );
      const topic = {
        name: fork.topic,
        id: fork.key,
        turnCount: request.afterTurn,
        updatedAt: new Date().toISOString(),
      };
      call.response.status(201).location(conversationPath(fork)).json(topic);
    },
  }),
];

async function written(paper: Paper, format: PaperFormat): Promise<string | Buffer> {
  // The library is large, and few runs need it.
  if (format === "docx") return (await import("../formats/paper/docx.js")).asDocx(paper);
  return format === "md" ? asMarkdown(paper) : asHtml(paper);
}

async function collect(call: Call): Promise<ConversationExport> {
  const { database } = call;
  const { id, key, user, topic, defaults } = await conversationOf(call);
  const memory = (await loadSnapshot(database, key))?.memory ?? EMPTY_MEMORY;
  const { summary, gaps } = await withoutOutdated(database, id, memory);
  const [documents, turns] = [await listDocuments(database, id), await allTurns(database, id)];
  return {
    id: key,
    user,
    topic,
    exportedAt: new Date().toISOString(),
    summary,
    gaps,
    defaults,
    documents,
    turns,
  };
}

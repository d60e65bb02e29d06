import { z } from "zod";
import { retrying } from "../../client/retry.js";
import {
  checkRequestSchema,
  checkResultSchema,
  topicCheckRequestSchema,
  topicCheckResultSchema,
} from "../../lib/contract/checks.js";
import { conversationSchema, topicSchema } from "../../lib/contract/conversation.js";
import { addressSchema, type Document, documentSchema } from "../../lib/contract/document.js";
import { turnSchema } from "../../lib/contract/turn.js";
import { UsageError } from "../failure.js";
import { allTopics, latestTurns } from "../lists.js";
import { conversationOf } from "../session.js";
import { extent } from "../upload.js";
import { claimsView } from "../views/claims.js";
import { conversationView, topicsView } from "../views/history.js";
import { approvePlan, exportReport } from "./reports.js";
import { tool, topic, user } from "./tool.js";
import { ask, cancelTurn, getTurn } from "./turns.js";

const checkClaims = tool({
  name: "check_claims",
  description:
    "Check claims, or the claims of a whole text, against evidence texts. Each is supported, contradicted or unsupported, with a quote.",
  readOnly: true,
  input: checkRequestSchema,
  output: checkResultSchema,
  run: (request, { client, signal }) => client.check(request, { signal }),
  view: claimsView,
});

const checkText = tool({
  name: "check_text",
  description: "Find the claims of a whole draft, and check each against a topic's documents.",
  readOnly: true,
  input: topicCheckRequestSchema.extend({ topic, user }),
  output: topicCheckResultSchema,
  run: ({ text, ...where }, session) =>
    conversationOf(session, where).check(text, { signal: session.signal }),
  view: claimsView,
});

const listTopics = tool({
  name: "list_topics",
  description: "List the user's research topics, latest first.",
  readOnly: true,
  input: z.strictObject({ user }),
  output: z.object({ topics: z.array(topicSchema) }),
  run: async (input, session) => ({ topics: await allTopics(session.client, input.user ?? session.user) }),
  view: topicsView,
});

const readConversation = tool({
  name: "read_conversation",
  description:
    "Read a topic: its summary, its open gaps, and its latest turns with their sources and verdicts.",
  readOnly: true,
  input: z.strictObject({
    topic,
    user,
    last: z.int().min(1).max(100).default(5).describe("How many turns."),
  }),
  output: z.object({ conversation: conversationSchema, turns: z.array(turnSchema) }),
  async run({ last, ...name }, session) {
    const conversation = conversationOf(session, name);
    return { conversation: await conversation.state(), turns: await latestTurns(conversation, last) };
  },
  view: conversationView,
});

const addDocument = tool({
  name: "add_document",
  description:
    "Add a text (`name` and `text`), or the page or file at an address (`url`), to a topic, so that later answers can cite it.",
  readOnly: false,
  input: z.strictObject({
    name: z
      .string()
      .min(1)
      .optional()
      .describe("A file name, whose ending tells the format: .md, .txt, .html or .csv."),
    text: z.string().min(1).optional(),
    replace: z.boolean().optional().describe("Replace the text of the same name, if there is one."),
    url: addressSchema.optional().describe("A public http(s) address. Giving it again fetches it again."),
    topic,
    user,
  }),
  output: documentSchema,
  async run({ name, text, replace, url, ...where }, session) {
    const { patience: signal } = session;
    const conversation = conversationOf(session, where);
    function add(): Promise<Document> {
      if (url && !name && !text) return conversation.addAddress(url, { signal });
      if (url || !name || !text) throw new UsageError("Give either `url`, or both `name` and `text`.");
      return conversation.addDocument(name, Buffer.from(text), { signal, replace });
    }
    try {
      return await retrying(add, { signal });
    } catch (error) {
      if (!signal.aborted) throw error;
      const documents = await conversation.documents({ signal: session.signal });
      const href = url && new URL(url.replace(/#.*/s, "")).href;
      const added = documents.findLast((document) => (href ? document.url === href : document.name === name));
      if (!added) throw new Error("The server did not take the document in time. Add it again.");
      return added;
    }
  },
  view: (document) => [
    document.status === "pending"
      ? `${document.title} is still being read. A question asked now waits for it.`
      : (document.error ?? `Added ${document.title}: ${extent(document)}`),
    ...document.warnings,
    ...(document.nameTakenBy ? ["To keep only this one, add it again with `replace`."] : []),
  ],
});

export const TOOLS = [
  ask,
  getTurn,
  cancelTurn,
  approvePlan,
  exportReport,
  checkClaims,
  checkText,
  listTopics,
  readConversation,
  addDocument,
];

import { z } from "zod";
import { PAPER_FORMATS } from "../../lib/contract/export.js";
import { outlineSchema } from "../../lib/contract/requests.js";
import { turnSchema } from "../../lib/contract/turn.js";
import { UsageError } from "../failure.js";
import { waitingTurn } from "../lists.js";
import { conversationOf } from "../session.js";
import { tool, topic, user } from "./tool.js";
import { chosenTurn, turnNumber, turnSoFarView, waitForTurn } from "./turns.js";

export const approvePlan = tool({
  name: "approve_plan",
  description:
    "Decide on the outline of the report that is waiting in a topic, as the user wishes: approve it, replace it, " +
    "or cancel the report. Unless it is cancelled, returns the written report.",
  readOnly: false,
  input: z.strictObject({
    topic,
    user,
    outline: outlineSchema.optional().describe("In place of the planned one."),
    cancel: z.boolean().optional(),
  }),
  output: turnSchema,
  async run({ outline, cancel, ...where }, session, say) {
    if (outline && cancel) throw new UsageError("Give `outline` or `cancel`, not both.");
    const { signal } = session;
    const conversation = conversationOf(session, where);
    const { id } = await waitingTurn(conversation);
    if (cancel) return conversation.cancel(id, { signal });
    await conversation.approvePlan(id, { outline });
    return waitForTurn(conversation, id, session, say);
  },
  view: (turn, look) =>
    turn.status === "cancelled" ? ["The report is cancelled."] : turnSoFarView(turn, look),
});

export const exportReport = tool({
  name: "export_report",
  description:
    "Give a report or answer as a file's content, with footnotes and the verdicts on doubted claims. A Word file comes in base64.",
  readOnly: true,
  input: z.strictObject({
    topic,
    user,
    turn: turnNumber,
    format: z.enum(PAPER_FORMATS).default("md"),
  }),
  output: z.object({ name: z.string(), encoding: z.enum(["utf8", "base64"]), content: z.string() }),
  async run({ turn: number, format, ...where }, session) {
    const conversation = conversationOf(session, where);
    const turn = await chosenTurn(conversation, number);
    const file = await conversation.exportTurn(turn.id, format, { signal: session.signal });
    const name = `report-${turn.number}.${format}`;
    if (typeof file === "string") return { name, encoding: "utf8" as const, content: file };
    return {
      name,
      encoding: "base64" as const,
      content: Buffer.from(await file.arrayBuffer()).toString("base64"),
    };
  },
  view: ({ name, encoding, content }) =>
    encoding === "utf8" ? [content] : [`${name} is in the structured content, in base64.`],
});

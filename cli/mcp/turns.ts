import { z } from "zod";
import type { ConversationClient, Turn } from "../../client/index.js";
import { askRequestSchema } from "../../lib/contract/requests.js";
import { turnSchema } from "../../lib/contract/turn.js";
import { hasEnded } from "../../lib/contract/turn-status.js";
import { UsageError } from "../failure.js";
import { latestTurns, turnNumbered } from "../lists.js";
import { conversationOf } from "../session.js";
import type { Look } from "../terminal/look.js";
import { requireDone, submitOnce } from "../turns/follow.js";
import { turnView } from "../views/turn.js";
import { type ToolSession, tool, topic, user } from "./tool.js";

export const turnNumber = z.int().min(1).optional().describe("Its number. Default: the latest.");
const oneTurn = z.strictObject({ topic, user, turn: turnNumber });

export const ask = tool({
  name: "ask",
  description:
    "Research a question in a topic's documents and on the web. Returns a cited answer, a verdict for each " +
    "claim, and a score. A follow-up in the same topic is understood in context. With `depth: deep` it writes a " +
    "report in sections, which takes minutes; with `approvePlan` it first returns the outline, for approve_plan. " +
    "A slow turn is returned unfinished: call get_turn, and do not ask again.",
  readOnly: false,
  input: z.strictObject({ ...askRequestSchema.shape, topic, user }),
  output: turnSchema,
  async run({ question, topic, user, ...search }, session, say) {
    const conversation = conversationOf(session, { user, topic });
    return waitForTurn(
      conversation,
      await submitOnce(conversation, question, search, session.signal),
      session,
      say,
    );
  },
  view: turnSoFarView,
});

export const getTurn = tool({
  name: "get_turn",
  description:
    "Wait for a turn that was returned unfinished, and give its answer. Call it again if it still runs.",
  readOnly: true,
  input: oneTurn,
  output: turnSchema,
  async run({ turn, ...where }, session, say) {
    const conversation = conversationOf(session, where);
    return waitForTurn(conversation, (await chosenTurn(conversation, turn)).id, session, say);
  },
  view: turnSoFarView,
});

export const cancelTurn = tool({
  name: "cancel_turn",
  description: "Stop a turn that is queued or running, when the user no longer wants its answer.",
  readOnly: false,
  input: oneTurn,
  output: turnSchema,
  async run({ turn, ...where }, session) {
    const conversation = conversationOf(session, where);
    return conversation.cancel((await chosenTurn(conversation, turn)).id, { signal: session.signal });
  },
  view: ({ number, status }) => [`Turn ${number} is ${status}.`],
});

export async function chosenTurn(
  conversation: ConversationClient,
  number: number | undefined,
): Promise<Turn> {
  const [turn] = number ? [await turnNumbered(conversation, number)] : await latestTurns(conversation, 1);
  if (!turn) throw new UsageError("Nothing has been asked in this topic yet.");
  return turn;
}

/** The turn as it stands when it ends or the wait is up. It never cancels: a client that times out says the same. */
export async function waitForTurn(
  conversation: ConversationClient,
  id: string,
  { signal, patience }: ToolSession,
  say: (message: string) => void,
): Promise<Turn> {
  const turn = await conversation
    .follow(id, { signal: patience, onEvent: ({ event, data }) => event === "status" && say(data.message) })
    .catch((error: unknown) =>
      patience.aborted ? conversation.turn(id, { signal }) : Promise.reject(error),
    );
  if (hasEnded(turn.status)) requireDone(turn, signal);
  return turn;
}

/** An unfinished turn's draft is not shown, since it has not been checked. */
export function turnSoFarView(turn: Turn, look: Look): string[] {
  if (hasEnded(turn.status) || turn.status === "waiting") return turnView(turn, look);
  return [
    `Turn ${turn.number} is still ${turn.status}. Call get_turn with this topic and turn ${turn.number} for its answer.`,
  ];
}

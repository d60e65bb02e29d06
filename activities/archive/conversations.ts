import { z } from "zod";
import { LIMITS } from "../../lib/contract/limits.js";
import { type ConversationName, conversationKey, nameProblem } from "../../lib/contract/names.js";
import { askRequestSchema } from "../../lib/contract/requests.js";
import type { ConversationSnapshot, Question } from "../../lib/conversation/messages.js";
import { findConversation, loadSnapshot } from "../../lib/store/conversations.js";
import { acceptTurn, type Delivery, newTurnOf } from "../../lib/store/turns/accept.js";
import type { Dependencies } from "../dependencies.js";
import { finalFailure } from "../steps/failures.js";

export interface ConversationActivities {
  hasSearchAttributes(): Promise<boolean>;
  /** Makes a turn of what a `question` signal held, or fails with the reason why not. */
  acceptQuestion(signal: { key: string; payload: unknown; delivery: Delivery }): Promise<Question>;
  /** Both are null if the archive has no such conversation. */
  lastArchivedTurn(key: string): Promise<number | null>;
  loadConversation(key: string): Promise<ConversationSnapshot | null>;
}

const signalSchema = askRequestSchema.safeExtend({
  idempotencyKey: z
    .string()
    .min(1)
    .max(LIMITS.idempotencyKeyCharacters)
    .regex(/^\P{Cc}*$/u)
    .optional(),
});
const HOW_TO_ASK = 'Send JSON: a string, such as "Why?", or an object, such as {"question": "Why?"}.';

export function conversationActivities({ database, temporal, policy }: Dependencies): ConversationActivities {
  return {
    hasSearchAttributes: () => temporal.hasSearchAttributes(),

    async acceptQuestion({ key, payload, delivery }) {
      const name = nameOf(key);
      const { idempotencyKey, ...asked } = parseSignal(payload);
      const turn = { ...newTurnOf(asked), idempotencyKey, delivery };
      return database.transaction((sql) => acceptTurn(sql, name, turn, policy));
    },

    lastArchivedTurn: async (key) => (await findConversation(database, key))?.lastTurn ?? null,

    loadConversation: (key) => loadSnapshot(database, key),
  };
}

function parseSignal(payload: unknown): z.infer<typeof signalSchema> {
  if (payload === undefined || payload === null) throw refusal(`The signal holds no question. ${HOW_TO_ASK}`);
  const { data, error } = signalSchema.safeParse(
    typeof payload === "string" ? { question: payload } : payload,
  );
  if (data) return data;
  const causes = error.issues.slice(0, 3).map(({ path, message }) => [...path, message].join(": "));
  throw refusal(`${causes.join("; ").slice(0, 200)}. ${HOW_TO_ASK}`);
}

/** Any other spelling of the id would make a second workflow for one conversation. */
function nameOf(key: string): ConversationName {
  const [user = "", topic = ""] = key.split(":");
  if (nameProblem(user) || nameProblem(topic)) {
    throw refusal(`The workflow id must be user:topic, each of 1 to ${LIMITS.nameCharacters} characters.`);
  }
  const proper = conversationKey({ user, topic });
  if (proper !== key) throw refusal(`This conversation's workflow id is ${proper}. Send the question there.`);
  return { user, topic };
}

function refusal(reason: string): Error {
  return finalFailure(reason, "Refused");
}

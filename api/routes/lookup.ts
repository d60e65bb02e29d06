import { z } from "zod";
import { type ConversationName, conversationKey } from "../../lib/contract/names.js";
import { nameSchema } from "../../lib/contract/requests.js";
import type { Turn } from "../../lib/contract/turn.js";
import { findConversation, type StoredConversation } from "../../lib/store/conversations.js";
import { findTurn } from "../../lib/store/turns/read.js";
import { parse } from "../http/parse.js";
import { HttpProblem } from "../http/problem.js";
import type { Call } from "../http/route.js";

export const CONVERSATION = "/v1/users/{user}/topics/{topic}";

const namesSchema = z.object({ user: nameSchema, topic: nameSchema });

export function nameOf({ request }: Call): ConversationName {
  return parse(namesSchema, request.params, "The address");
}

/** Reading a conversation never creates it. */
export async function conversationOf(call: Call): Promise<StoredConversation> {
  const key = conversationKey(nameOf(call));
  const conversation = await findConversation(call.database, key);
  if (!conversation)
    throw new HttpProblem(404, `There is no conversation ${key}. Its first question creates it.`);
  return conversation;
}

/** What the path's parameter `name` is the id of. One that is no id is as unknown as any other. */
export async function itemOf<Item>(
  { request }: Call,
  { name = "id", kind }: { name?: string; kind: string },
  find: (id: string) => Promise<Item | null>,
): Promise<Item> {
  const id = z.guid().safeParse(request.params[name]).data;
  const item = id ? await find(id) : null;
  if (item === null) throw new HttpProblem(404, `This conversation has no ${kind} with that id.`);
  return item;
}

export async function turnOf(call: Call): Promise<{ conversation: StoredConversation; turn: Turn }> {
  const conversation = await conversationOf(call);
  const turn = await itemOf(call, { kind: "turn" }, (id) => findTurn(call.database, conversation.id, id));
  return { conversation, turn };
}

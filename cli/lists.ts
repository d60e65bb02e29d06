import type { ConversationClient, Soundcheck, Topic, Turn } from "../client/index.js";
import { UsageError } from "./failure.js";

const TURNS_A_PAGE = 100;
const SHORT_ID_LENGTH = 8;

export async function allTopics(client: Soundcheck, user: string): Promise<Topic[]> {
  const topics: Topic[] = [];
  let after: string | undefined;
  do {
    const page = await client.topics(user, { after });
    topics.push(...page.topics);
    after = page.next ?? undefined;
  } while (after);
  return topics.sort((a, b) => b.updatedAt.localeCompare(a.updatedAt));
}

/** Oldest first. */
export async function latestTurns(
  conversation: ConversationClient,
  most = Number.POSITIVE_INFINITY,
): Promise<Turn[]> {
  const turns: Turn[] = [];
  let before: string | null = "end";
  while (before && turns.length < most) {
    const page = await conversation.turns({ before, limit: Math.min(most - turns.length, TURNS_A_PAGE) });
    turns.unshift(...page.turns);
    before = page.next;
  }
  return turns;
}

export async function turnNumbered(conversation: ConversationClient, number: number): Promise<Turn> {
  const [turn] = (await conversation.turns({ after: number - 1, limit: 1 })).turns;
  if (turn?.number === number) return turn;
  throw new Error(`This topic has no turn ${number}. \`soundcheck history\` lists its turns.`);
}

/** Turns run one at a time, so there is at most one, with only queued ones after it. */
export async function waitingTurn(conversation: ConversationClient): Promise<Turn> {
  const turn = (await latestTurns(conversation, TURNS_A_PAGE)).find(({ status }) => status === "waiting");
  if (!turn) throw new Error("No report is waiting for its outline to be approved in this topic.");
  return turn;
}

export function shortId({ id }: { id: string }): string {
  return id.slice(0, SHORT_ID_LENGTH);
}

/** The one item with this name, or this id, whole or as it is listed. */
export function pick<Item extends { id: string; name?: string }>(
  items: Item[],
  wanted: string,
  kind: string,
): Item {
  const [match, another] = items.filter((item) => [item.name, item.id, shortId(item)].includes(wanted));
  if (!match) throw new Error(`This topic has no ${kind} “${wanted}”. Check --topic, and the list.`);
  if (another) throw new UsageError(`More than one ${kind} is called “${wanted}”. Give its id.`);
  return match;
}

import { LIMITS } from "../../lib/contract/limits.js";
import { type ConversationName, nameProblem } from "../../lib/contract/names.js";

const TOPIC_CHARACTERS = LIMITS.nameCharacters / 2;

export function addressOf({ user, topic }: ConversationName): string {
  return `/c/${encodeURIComponent(user)}/${encodeURIComponent(topic)}`;
}

/** The conversation at a path, or null if the path names none that could exist. */
export function conversationAt(path: string): ConversationName | null {
  try {
    const [, prefix, user = "", topic = ""] = path.split("/").map(decodeURIComponent);
    return prefix === "c" && !nameProblem(user) && !nameProblem(topic) ? { user, topic } : null;
  } catch {
    return null;
  }
}

/** A usable name for a topic that begins with this question or file. */
export function topicFor(text: string): string {
  const characters = [...text.trim().replace(/\s+/g, " ")];
  const start = characters.slice(0, TOPIC_CHARACTERS).join("");
  const wholeWords = start.slice(0, start.lastIndexOf(" ") + 1).trim() || start;
  const name = characters.length > TOPIC_CHARACTERS ? `${wholeWords}…` : start;
  return nameProblem(name) ? "Untitled" : name;
}

// An id drops punctuation, so two names can have one. The first to use it keeps it.
import { type ConversationName, isSameSpelling, refersTo, slugOf } from "../contract/names.js";
import type { Sql } from "./database.js";
import { RefusedError } from "./refused.js";

/** Throws if a user or topic of another name has the id of this one. */
export async function requireOwnName(
  sql: Sql,
  { user, topic = "" }: Partial<ConversationName> & { user: string },
): Promise<void> {
  const known = await knownNames(sql, user, topic);
  const [first] = known;
  if (first && !known.some((name) => refersTo(user, name.user))) throw nameTaken("user", user, first.user);
  const storedTopic = known.find((name) => name.topic !== null)?.topic;
  if (storedTopic && !refersTo(topic, storedTopic)) throw nameTaken("topic", topic, storedTopic);
}

/** A token must spell its user as that user's other tokens or conversations do. Here an id is no excuse. */
export async function requireOwnUser(sql: Sql, user: string, holders: readonly string[]): Promise<void> {
  const names = holders.length > 0 ? holders : (await knownNames(sql, user, "")).map((name) => name.user);
  const [first] = names;
  if (first && !names.some((name) => isSameSpelling(user, name))) throw nameTaken("user", user, first);
}

export function nameTaken(kind: keyof ConversationName, given: string, stored: string): RefusedError {
  return new RefusedError(
    "conflict",
    `The ${kind} “${given}” would share the id ${slugOf(given)} with “${stored}”, since ids drop punctuation. ` +
      `Write “${stored}” for that one, or choose a name that differs in a letter, digit or hyphen.`,
  );
}

function knownNames(
  sql: Sql,
  user: string,
  topic: string,
): Promise<{ user: string; topic: string | null }[]> {
  return sql.rows(
    `SELECT DISTINCT user_name AS "user", CASE WHEN topic_key = $2 THEN topic_name END AS topic
     FROM conversations WHERE user_key = $1 AND deleting_since IS NULL`,
    [slugOf(user), slugOf(topic)],
  );
}

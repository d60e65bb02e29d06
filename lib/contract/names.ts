import { LIMITS } from "./limits.js";

/** A user and a topic, as they were typed. */
export interface ConversationName {
  user: string;
  topic: string;
}

/** The form of a name that identifies it: `LangGraph Basics` gives `langgraph-basics`. */
export function slugOf(name: string): string {
  const kept = name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}+#_\s-]/gu, "")
    .trim()
    .replace(/\s+/gu, "-");
  // Dropping a character can bring a letter and its accent together.
  return kept.normalize("NFKC");
}

/** Whether two names differ in nothing but case and spacing. Their ids ignore punctuation too. */
export function isSameSpelling(one: string, other: string): boolean {
  const spelling = (name: string): string =>
    name
      .normalize("NFKC")
      .toLowerCase()
      .replace(/(?!\s)[\p{Cc}\p{Cf}\p{Surrogate}]/gu, "")
      .trim()
      .replace(/\s+/gu, "-")
      // Keyboards choose between these for the same key.
      .replace(/[‘’]/g, "'")
      .replace(/[“”]/g, '"');
  return spelling(one) === spelling(other);
}

/** Whether `given` means the user or topic that is called `name`: it is that name, or exactly its id. */
export function refersTo(given: string, name: string): boolean {
  return given === slugOf(name) || isSameSpelling(given, name);
}

/** Why a name cannot be used, or null if it can. */
export function nameProblem(name: string): string | null {
  const slug = slugOf(name);
  if (Math.max([...name].length, [...slug].length) > LIMITS.nameCharacters) {
    return `is over ${LIMITS.nameCharacters} characters: choose a shorter one`;
  }
  return /^\p{M}*$/u.test(slug) ? "has no letter or digit: choose one that has" : null;
}

/** The conversation's public id, which is also its workflow id. */
export function conversationKey({ user, topic }: ConversationName): string {
  return `${slugOf(user)}:${slugOf(topic)}`;
}

export function conversationPath({ user, topic }: ConversationName): string {
  return `/v1/users/${encodeURIComponent(user)}/topics/${encodeURIComponent(topic)}`;
}

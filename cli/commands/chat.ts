import { Command } from "commander";
import type { ConversationName } from "../../lib/contract/names.js";
import { converse } from "../chat/chat.js";
import { chooseTopic, chooseUser } from "../chat/choose.js";
import {
  DEFAULT_TOPIC,
  examples,
  type SearchFlags,
  searchOptionsOf,
  topicOption,
  userOption,
  withSearchFlags,
} from "../options.js";
import { type Session, withSession } from "../session.js";
import { Prompt } from "../terminal/prompt.js";
import { playerFor } from "../turns/players.js";

interface ChatFlags extends SearchFlags, Partial<ConversationName> {
  play: boolean;
}

export function chatCommand(): Command {
  return withSearchFlags(new Command("chat").addOption(userOption()).addOption(topicOption()))
    .description("hold a conversation in the terminal")
    .option("--no-play", "save the audio, and do not play it")
    .addHelpText("after", examples("soundcheck chat", "soundcheck chat --user ada --topic batteries"))
    .action(chat);
}

async function chat(flags: ChatFlags): Promise<void> {
  const search = searchOptionsOf(flags);
  await withSession({ worker: true }, async (session) => {
    const prompt = new Prompt(session.signal);
    try {
      const name = await chooseConversation(session, flags, prompt);
      if (!name) return;
      const conversation = session.client.conversation(name.user, name.topic);
      await converse({ session, prompt, search, conversation, player: playerFor(flags) });
      session.signal.throwIfAborted();
    } finally {
      prompt.close();
    }
  });
}

/** A named topic is found as the other commands find it, and lines from a pipe are all questions. */
async function chooseConversation(
  session: Session,
  flags: ChatFlags,
  prompt: Prompt,
): Promise<ConversationName | null> {
  if (flags.topic || !process.stdin.isTTY)
    return { user: flags.user ?? session.user, topic: flags.topic ?? DEFAULT_TOPIC };
  const user = flags.user ?? (await chooseUser(session, prompt));
  const topic = user && (await chooseTopic(session, user, prompt));
  return user && topic ? { user, topic } : null;
}

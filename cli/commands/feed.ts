import { type Command, Option } from "commander";
import type { ConversationClient } from "../../client/index.js";
import { publicUrl } from "../address.js";
import { type ConversationFlags, conversationCommand, examples } from "../options.js";
import { type Session, withConversation } from "../session.js";
import { note, show } from "../terminal/screen.js";

export function feedCommand(): Command {
  return conversationCommand("feed")
    .description("print the address of a topic's podcast")
    .option("--secret", "make an address that needs no token; it replaces any earlier one")
    .addOption(new Option("--revoke", "make the secret address stop working").conflicts("secret"))
    .addHelpText("after", examples("soundcheck feed --topic batteries --secret"))
    .action(feed);
}

function feed(flags: ConversationFlags & { secret?: boolean; revoke?: boolean }): Promise<void> {
  return withConversation(flags, async (conversation, session) => {
    if (flags.revoke) {
      await conversation.revokeFeed();
      return show({ url: null }, () => ["The secret address no longer works."], flags);
    }
    const url = await (flags.secret ? conversation.shareFeed() : plainAddress(conversation, session));
    show({ url }, (result) => [result.url], flags);
    if (session.ownServer) note("The feed answers while `soundcheck start` runs.");
  });
}

async function plainAddress(
  conversation: ConversationClient,
  { settings, status }: Session,
): Promise<string> {
  // Throws if there is no such topic.
  await conversation.turns({ limit: 1 });
  if (status.authentication) note("This address needs a token. For a podcast app, add --secret.");
  return `${publicUrl(settings)}${conversation.path}/feed.xml`;
}

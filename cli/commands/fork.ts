import type { Command } from "commander";
import type { Conversation } from "../../client/index.js";
import { conversationKey } from "../../lib/contract/names.js";
import { asCount, asName, type ConversationFlags, conversationCommand, examples } from "../options.js";
import { withConversation } from "../session.js";
import { show } from "../terminal/screen.js";

export function forkCommand(): Command {
  return conversationCommand("fork")
    .description("begin a new topic from any turn of another")
    .argument("<new-topic>", "the new topic's name", asName)
    .option("--after-turn <number>", "the last turn to take along (default: the latest)", asCount)
    .addHelpText("after", examples('soundcheck fork "battery prices" --topic batteries --after-turn 3'))
    .action(fork);
}

function fork(topic: string, flags: ConversationFlags & { afterTurn?: number }): Promise<void> {
  return withConversation(flags, async (origin) => {
    const afterTurn = flags.afterTurn ?? lastForkable(await origin.state());
    if (afterTurn === 0) throw new Error("This topic has no ended turn to fork from.");
    const { name } = await origin.fork({ topic, afterTurn });
    const forked = { id: conversationKey(name), ...name, afterTurn };
    show(
      forked,
      ({ id }) => [`${id} goes on from turn ${afterTurn} of ${conversationKey(origin.name)}.`],
      flags,
    );
  });
}

/** A queued turn can be cancelled, so ended turns may lie beyond one that is still open. */
function lastForkable({ pending: [open], turnCount }: Conversation): number {
  return open ? open.number - 1 : turnCount;
}

import type { Command } from "commander";
import { latestTurns } from "../lists.js";
import { asCount, type ConversationFlags, conversationCommand, examples } from "../options.js";
import { withConversation } from "../session.js";
import { show } from "../terminal/screen.js";
import { briefHistory, fullHistory } from "../views/history.js";

export function historyCommand(): Command {
  return conversationCommand("history")
    .description("show a topic's questions, answers and scores")
    .option("-n, --last <count>", "only the latest turns", asCount)
    .option("--full", "with sources, claims and gaps")
    .addHelpText("after", examples("soundcheck history --topic batteries --last 1 --full"))
    .action(history);
}

function history(flags: ConversationFlags & { last?: number; full?: boolean }): Promise<void> {
  return withConversation(flags, async (conversation) => {
    show(
      { turns: await latestTurns(conversation, flags.last) },
      flags.full ? fullHistory : briefHistory,
      flags,
    );
  });
}

import type { Command } from "commander";
import { canRetry } from "../../lib/contract/turn-status.js";
import { asCount, type ConversationFlags, conversationCommand, examples } from "../options.js";
import { conversationOf, withSession } from "../session.js";
import { requireDone } from "../turns/follow.js";
import { presentWithPlan } from "../turns/plan.js";
import { playerFor } from "../turns/players.js";

const RECENT_TURNS = 50;

export function retryCommand(): Command {
  return conversationCommand("retry")
    .description("run a failed or cancelled turn again")
    .argument("[number]", "the turn's number (default: the last that failed or was cancelled)", asCount)
    .option("--no-play", "save the audio, and do not play it")
    .addHelpText(
      "after",
      examples("soundcheck retry --topic batteries", "soundcheck retry 3 --topic batteries"),
    )
    .action(retry);
}

function retry(number: number | undefined, flags: ConversationFlags & { play: boolean }): Promise<void> {
  return withSession({ worker: true }, async (session) => {
    const conversation = conversationOf(session, flags);
    const page = number ? { after: number - 1, limit: 1 } : { before: "end", limit: RECENT_TURNS };
    const { turns } = await conversation.turns(page);
    const earlier = number ? turns[0] : turns.findLast(({ status }) => canRetry(status));
    if (!earlier) {
      const missing = number ? `turn ${number}` : "recent turn that failed or was cancelled";
      throw new Error(`This topic has no ${missing}. \`soundcheck history\` lists its turns.`);
    }
    const { id } = await conversation.retry(earlier.id);
    const turn = await presentWithPlan(session, conversation, id, {
      json: flags.json,
      player: playerFor(flags),
    });
    requireDone(turn, session.signal);
  });
}

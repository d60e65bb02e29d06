import { type Command, Option } from "commander";
import { outlineText, readOutline } from "../input/outline.js";
import { waitingTurn } from "../lists.js";
import { type ConversationFlags, conversationCommand, examples } from "../options.js";
import { conversationOf, withConversation, withSession } from "../session.js";
import { show } from "../terminal/screen.js";
import { requireDone } from "../turns/follow.js";
import { isInteractive, presentWithPlan } from "../turns/plan.js";
import { playerFor } from "../turns/players.js";

interface PlanFlags extends ConversationFlags {
  approve?: boolean;
  outline?: string;
  cancel?: boolean;
  play: boolean;
}

export function planCommand(): Command {
  return conversationCommand("plan")
    .description("show, approve, edit or cancel the outline of a report that waits")
    .option("--approve", "write the report as it is planned")
    .option("--outline <file>", "write it with this outline")
    .addOption(new Option("--cancel", "end the turn").conflicts(["approve", "outline"]))
    .option("--no-play", "save the audio, and do not play it")
    .addHelpText(
      "after",
      examples(
        "soundcheck plan --topic batteries > outline.md",
        "soundcheck plan --topic batteries --outline outline.md",
      ),
    )
    .action(plan);
}

async function plan(flags: PlanFlags): Promise<void> {
  const { json, cancel } = flags;
  const outline = flags.outline === undefined ? undefined : await readOutline(flags.outline);
  const approves = flags.approve || outline;
  const asks = isInteractive() && process.stdout.isTTY && !json;
  if (cancel || !(approves || asks)) {
    return withConversation(flags, async (conversation) => {
      const turn = await waitingTurn(conversation);
      if (cancel)
        show(await conversation.cancel(turn.id), ({ number }) => [`Cancelled turn ${number}.`], flags);
      else show(turn.outline ?? [], (sections) => [outlineText(sections)], flags);
    });
  }
  await withSession({ worker: true }, async (session) => {
    const conversation = conversationOf(session, flags);
    const { id } = await waitingTurn(conversation);
    if (approves) await conversation.approvePlan(id, { outline });
    requireDone(
      await presentWithPlan(session, conversation, id, { json, player: playerFor(flags) }),
      session.signal,
    );
  });
}

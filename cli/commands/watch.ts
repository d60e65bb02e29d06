import { Command, InvalidArgumentError, Option } from "commander";
import type { ConversationClient, Watch, WatchRequest } from "../../client/index.js";
import { intervalSeconds } from "../../lib/contract/interval.js";
import { questionSchema } from "../../lib/contract/requests.js";
import { UsageError } from "../failure.js";
import { pick, shortId } from "../lists.js";
import {
  type ConversationFlags,
  conversationCommand,
  examples,
  type SearchFlags,
  searchOptionsOf,
  valid,
  withSearchFlags,
} from "../options.js";
import { conversationOf, withConversation, withSession } from "../session.js";
import { note, show } from "../terminal/screen.js";
import { requireDone } from "../turns/follow.js";
import { playerFor } from "../turns/players.js";
import { presentTurn } from "../turns/present.js";
import { watchesView, watchView } from "../views/watches.js";

type AddFlags = ConversationFlags & SearchFlags & Pick<WatchRequest, "every" | "cron" | "timeZone">;

export function watchCommand(): Command {
  const onWatch = (name: string, description: string): Command =>
    conversationCommand(name).description(description).argument("<id>", "the watch's id, as it is listed");
  return new Command("watch")
    .description("ask a question on a schedule, and hear what changed")
    .addCommand(addWatchCommand())
    .addCommand(conversationCommand("list").description("list a topic's watches").action(list))
    .addCommand(
      onWatch("pause", "stop its scheduled runs").action((id, flags) => control("pause", id, flags)),
    )
    .addCommand(
      onWatch("resume", "take its runs up again").action((id, flags) => control("resume", id, flags)),
    )
    .addCommand(
      onWatch("run", "run it now, and show the turn")
        .option("--no-play", "save the audio, and do not play it")
        .action(run),
    )
    .addCommand(onWatch("delete", "remove it; its past runs stay").action(remove))
    .addHelpText(
      "after",
      examples(
        'soundcheck watch add "What does a kWh of cells cost?" --topic batteries --every 1d',
        'soundcheck watch add "Any recalls?" --topic batteries --cron "0 8 * * 1-5"',
      ),
    );
}

function addWatchCommand(): Command {
  return withSearchFlags(conversationCommand("add"))
    .description("begin to watch a question")
    .argument("<question...>", "the question")
    .addOption(
      new Option("--every <interval>", "such as 30m, 6h or 1d").argParser(asInterval).conflicts("cron"),
    )
    .option("--cron <expression>", 'five fields, such as "0 8 * * 1-5"')
    .option("--time-zone <name>", "for --cron (default: this machine's)")
    .action(add);
}

function asInterval(text: string): string {
  if (!intervalSeconds(text)) throw new InvalidArgumentError("It must be an interval such as 30m, 6h or 1d.");
  return text;
}

async function add(words: string[], flags: AddFlags): Promise<void> {
  const { every, cron, timeZone = cron && Intl.DateTimeFormat().resolvedOptions().timeZone } = flags;
  if (!every && !cron) throw new UsageError("Say when to ask: --every or --cron.");
  const question = valid(questionSchema, words.join(" "), () => "The question");
  const request = { question, every, cron, timeZone, ...searchOptionsOf(flags) };
  await withConversation(flags, async (conversation, { ownServer }) => {
    show(await conversation.watch(request), watchView, flags);
    if (ownServer) note("Watches run while `soundcheck start` does.");
  });
}

function list(flags: ConversationFlags): Promise<void> {
  return withConversation(flags, async (conversation) => {
    show({ watches: await conversation.watches() }, watchesView, flags);
  });
}

function control(action: "pause" | "resume", id: string, flags: ConversationFlags): Promise<void> {
  return withConversation(flags, async (conversation) => {
    const watch = await findWatch(conversation, id);
    show(await conversation.controlWatch(watch.id, action), watchView, flags);
  });
}

function run(id: string, flags: ConversationFlags & { play: boolean }): Promise<void> {
  return withSession({ worker: true }, async (session) => {
    const conversation = conversationOf(session, flags);
    const { lastRun } = await conversation.controlWatch((await findWatch(conversation, id)).id, "run");
    if (!lastRun) throw new Error("The watch did not run. `soundcheck doctor` may say why.");
    const presentation = { json: flags.json, player: playerFor(flags) };
    requireDone(await presentTurn(session, conversation, lastRun.turnId, presentation), session.signal);
  });
}

function remove(id: string, flags: ConversationFlags): Promise<void> {
  return withConversation(flags, async (conversation) => {
    const watch = await findWatch(conversation, id);
    await conversation.deleteWatch(watch.id);
    show({ deleted: watch.id }, () => [`Deleted the watch ${shortId(watch)}`], flags);
  });
}

async function findWatch(conversation: ConversationClient, id: string): Promise<Watch> {
  return pick(await conversation.watches(), id, "watch");
}

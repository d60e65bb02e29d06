import { Command } from "commander";
import { unlessAborted } from "../../lib/background/abort.js";
import { allTopics } from "../lists.js";
import { type JsonFlag, jsonOption, userOption } from "../options.js";
import { withSession } from "../session.js";
import { show } from "../terminal/screen.js";
import { topicsView } from "../views/history.js";

export function topicsCommand(): Command {
  return new Command("topics")
    .description("list a user's topics, latest first")
    .addOption(userOption())
    .addOption(jsonOption())
    .action(listTopics);
}

function listTopics(flags: JsonFlag & { user?: string }): Promise<void> {
  return withSession({}, async ({ client, user, signal }) => {
    show({ topics: await unlessAborted(allTopics(client, flags.user ?? user), signal) }, topicsView, flags);
  });
}

import { Command } from "commander";
import { VERSION } from "../lib/package.js";
import { addCommand } from "./commands/add.js";
import { askCommand } from "./commands/ask.js";
import { briefCommand } from "./commands/brief.js";
import { chatCommand } from "./commands/chat.js";
import { checkCommand } from "./commands/check.js";
import { deleteCommand } from "./commands/delete.js";
import { doctorCommand } from "./commands/doctor.js";
import { documentsCommand } from "./commands/documents.js";
import { exportCommand } from "./commands/export.js";
import { feedCommand } from "./commands/feed.js";
import { forkCommand } from "./commands/fork.js";
import { historyCommand } from "./commands/history.js";
import { modelsCommand } from "./commands/models.js";
import { planCommand } from "./commands/plan.js";
import { replayCommand } from "./commands/replay.js";
import { retryCommand } from "./commands/retry.js";
import { apiCommand, mcpCommand, workerCommand } from "./commands/roles.js";
import { servicesCommand } from "./commands/services.js";
import { startCommand } from "./commands/start.js";
import { tokenCommand } from "./commands/token.js";
import { topicsCommand } from "./commands/topics.js";
import { watchCommand } from "./commands/watch.js";
import { examples } from "./options.js";
import { reportError } from "./terminal/screen.js";

const GROUPS = {
  "Ask:": [
    askCommand,
    planCommand,
    retryCommand,
    chatCommand,
    briefCommand,
    addCommand,
    checkCommand,
    watchCommand,
  ],
  "Look after conversations:": [
    topicsCommand,
    historyCommand,
    documentsCommand,
    exportCommand,
    forkCommand,
    feedCommand,
    deleteCommand,
  ],
  "Run:": [startCommand, servicesCommand, workerCommand, apiCommand, mcpCommand],
  "Administer:": [doctorCommand, modelsCommand, tokenCommand, replayCommand],
};

const EXAMPLES = examples(
  "soundcheck                                 start everything, with the page",
  'soundcheck ask -f report.pdf "Any risks?"  one question about a file',
  "soundcheck chat --topic batteries          a conversation in the terminal",
  "soundcheck help ask                        the options of one command",
);

export function runProgram(args: string[]): Promise<unknown> {
  const program = new Command("soundcheck")
    .description(
      "A research assistant that you listen to and can trust: every claim cited, checked and spoken.",
    )
    .version(VERSION)
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .addHelpText("after", EXAMPLES);
  for (const [heading, commands] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const create of commands) program.addCommand(create());
  }
  program.helpCommand(true);
  throwOnErrors(program);
  // Not commander's default command, which would take a misspelt name for an argument of `start`.
  return program.parseAsync(args.length > 0 ? args : ["start"], { from: "user" });
}

function throwOnErrors(command: Command): void {
  command.exitOverride().configureOutput({ outputError: (message) => reportError(message.trimEnd()) });
  for (const subcommand of command.commands) throwOnErrors(subcommand);
}

import { Command } from "commander";
import { VERSION } from "../config/version.js";
import { askCommand } from "./commands/ask.js";
import { modelsCommand } from "./commands/models.js";
import { apiCommand, workerCommand } from "./commands/roles.js";
import { servicesCommand } from "./commands/services.js";
import { startCommand } from "./commands/start.js";
import { tokenCommand } from "./commands/token.js";
import { examples } from "./options.js";
import { reportError } from "./terminal/screen.js";

const GROUPS = {
  "Ask:": [askCommand],
  "Run:": [startCommand, servicesCommand, workerCommand, apiCommand],
  "Administer:": [modelsCommand, tokenCommand],
};

const EXAMPLES = examples(
  "soundcheck                                   start everything, with the web page",
  'soundcheck ask -f report.pdf "Any risks?"    one question about a file',
  "soundcheck chat --topic batteries            a conversation in the terminal",
  "soundcheck help ask                          the options of one command",
);

export function runProgram(args: string[]): Promise<unknown> {
  const program = new Command("soundcheck")
    .description(
      "A research assistant that you listen to and can trust: every claim cited, checked and spoken.",
    )
    .version(VERSION)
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

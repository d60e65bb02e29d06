import { Command, InvalidArgumentError } from "commander";
import { conversationKey } from "../../lib/contract/names.js";
import { asName, examples, type JsonFlag, jsonOption } from "../options.js";
import type { ReplayedRun } from "../servers/replay.js";
import type { Look } from "../terminal/look.js";
import { note, show } from "../terminal/screen.js";
import { spinning } from "../terminal/spinner.js";
import { counted } from "../views/words.js";

export function replayCommand(): Command {
  return new Command("replay")
    .description("check that this version can go on with a conversation")
    .argument("<user:topic>", "the conversation's id", asKey)
    .addOption(jsonOption())
    .addHelpText("after", examples("soundcheck replay ada:batteries"))
    .action(replay);
}

function asKey(id: string): string {
  const colon = id.indexOf(":");
  if (colon < 0) throw new InvalidArgumentError("It must be a user and a topic, such as ada:batteries.");
  return conversationKey({ user: asName(id.slice(0, colon)), topic: asName(id.slice(colon + 1)) });
}

async function replay(key: string, flags: JsonFlag): Promise<void> {
  const { replayConversation } = await import("../servers/replay.js");
  const runs = await spinning(`Replaying ${key}…`, () => replayConversation(key));
  if (runs.length === 0)
    throw new Error(`Temporal has no history of ${key}. \`soundcheck topics --json\` lists ids.`);
  show({ runs }, runsView, flags);
  const mismatches = runs.filter(({ error }) => error !== null).length;
  if (mismatches > 0)
    throw new Error(`This version does not match ${mismatches} of ${counted(runs.length, "run")}.`);
  note(`This version matches ${counted(runs.length, "run")}.`);
}

function runsView({ runs }: { runs: ReplayedRun[] }, look: Look): string[] {
  return runs.flatMap(({ workflowId, runId, error }) => {
    const run = `${workflowId} ${look.paint("dim", runId)}`;
    return error === null
      ? look.wrap(run, look.paint("green", "✓ "))
      : look.wrap(`${run}\n${error}`, look.paint("red", "✗ "));
  });
}

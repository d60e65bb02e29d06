import { existsSync } from "node:fs";
import { Command } from "commander";
import { conversationKey } from "../../lib/contract/names.js";
import { UsageError } from "../failure.js";
import { readText } from "../input/text.js";
import { examples, type JsonFlag, jsonOption } from "../options.js";
import type { ReplayedRun } from "../servers/replay.js";
import type { Look } from "../terminal/look.js";
import { note, show } from "../terminal/screen.js";
import { spinning } from "../terminal/spinner.js";
import { counted } from "../views/words.js";

/** Temporal stops a history at 50 MB, and JSON is wordier. */
const LARGEST_HISTORY = 200 * 1024 * 1024;

export function replayCommand(): Command {
  return new Command("replay")
    .description("check that this version can go on with a conversation, or with a saved history")
    .argument("<user:topic | file>", "a conversation's id, or a history saved as JSON")
    .addOption(jsonOption())
    .addHelpText("after", examples("soundcheck replay ada:batteries", "soundcheck replay history.json"))
    .action(replay);
}

async function replayTarget(target: string): Promise<ReplayedRun[]> {
  const { replayConversation, replaySavedHistory } = await import("../servers/replay.js");
  if (existsSync(target) || (!target.includes(":") && /[./]/.test(target))) {
    return replaySavedHistory(await readText(target, LARGEST_HISTORY));
  }
  const [user = "", ...topic] = target.split(":");
  if (topic.length === 0)
    throw new UsageError("Give a user and a topic, such as ada:batteries, or a history's file.");
  const key = conversationKey({ user, topic: topic.join(":") });
  const runs = await replayConversation(key);
  if (runs.length === 0)
    throw new Error(`Temporal has no history of ${key}. \`soundcheck topics --json\` lists ids.`);
  return runs;
}

async function replay(target: string, flags: JsonFlag): Promise<void> {
  const runs = await spinning("Replaying…", () => replayTarget(target));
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

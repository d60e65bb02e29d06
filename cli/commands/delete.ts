import { rm } from "node:fs/promises";
import { Command } from "commander";
import type { ConversationClient } from "../../client/index.js";
import { conversationKey } from "../../lib/contract/names.js";
import { UsageError } from "../failure.js";
import { type ConversationFlags, jsonOption, topicOption, userOption } from "../options.js";
import { withConversation } from "../session.js";
import { Prompt } from "../terminal/prompt.js";
import { oneLine } from "../terminal/safe.js";
import { note, show } from "../terminal/screen.js";
import { audioFolder } from "../turns/saved-audio.js";
import { counted } from "../views/words.js";

export function deleteCommand(): Command {
  return new Command("delete")
    .description("delete a topic with its turns, audio, documents and watches")
    .addOption(userOption())
    .addOption(topicOption().makeOptionMandatory())
    .option("-y, --yes", "do not ask first")
    .addOption(jsonOption())
    .action(deleteTopic);
}

async function deleteTopic(flags: ConversationFlags & { yes?: boolean }): Promise<void> {
  if (!flags.yes && !process.stdin.isTTY)
    throw new UsageError("Deleting cannot be undone. Add --yes to confirm it.");
  await withConversation(flags, async (conversation, { settings, signal }) => {
    if (!flags.yes && !(await confirms(conversation, signal))) throw new Error("Nothing was deleted.");
    await conversation.delete();
    await rm(audioFolder(settings, conversation.name), { recursive: true, force: true });
    show({ deleted: conversationKey(conversation.name) }, ({ deleted }) => [`Deleted ${deleted}`], flags);
  });
}

async function confirms(conversation: ConversationClient, signal: AbortSignal): Promise<boolean> {
  const { user, topic, turnCount } = await conversation.state();
  note(
    oneLine(`“${topic}” of ${user} has ${counted(turnCount, "turn")}. Deleting it cannot be undone.`),
    "yellow",
  );
  const prompt = new Prompt(signal);
  const answer = await prompt.read("Delete it? [y/N] ");
  prompt.close();
  return /^y(es)?$/i.test(answer?.trim() ?? "");
}

import { questionSchema } from "../../lib/contract/requests.js";
import { explain } from "../failure.js";
import { valid } from "../options.js";
import { print, reportError } from "../terminal/screen.js";
import { requireDone, submitOnce } from "../turns/follow.js";
import { presentTurn } from "../turns/present.js";
import { showRecap } from "./recap.js";
import { type Chat, runSlashCommand } from "./slash-commands.js";

/** Reads and answers until the user leaves. No failure ends it. */
export async function converse(chat: Chat): Promise<void> {
  const { session, prompt } = chat;
  await showRecap(chat.conversation);
  while (!session.signal.aborted) {
    print("");
    const line = (await prompt.read("› "))?.trim();
    if (line === undefined) return;
    try {
      if (/^\/[a-z]+(\s|$)/.test(line)) await runSlashCommand(chat, line);
      else if (line) await prompt.interruptible((signal) => answer(chat, line, signal));
    } catch (error) {
      reportError(explain(error));
    }
  }
}

async function answer(
  { session, conversation, search, player }: Chat,
  line: string,
  signal: AbortSignal,
): Promise<void> {
  const question = valid(questionSchema, line, () => "The question");
  const id = await submitOnce(conversation, question, search, signal);
  print("");
  requireDone(await presentTurn({ ...session, signal }, conversation, id, { player }), signal);
}

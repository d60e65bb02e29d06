import { explain } from "../failure.js";
import { print, reportError } from "../terminal/screen.js";
import { answer } from "./answer.js";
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
      else if (line) await answer(chat, line);
    } catch (error) {
      reportError(explain(error));
    }
  }
}

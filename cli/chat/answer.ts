import type { ReportOptions, Turn } from "../../client/index.js";
import { questionSchema } from "../../lib/contract/requests.js";
import { valid } from "../options.js";
import { print } from "../terminal/screen.js";
import { requireDone, submitOnce } from "../turns/follow.js";
import { isApproved, reviewPlan } from "../turns/plan.js";
import { presentTurn } from "../turns/present.js";
import type { Chat } from "./slash-commands.js";

export function answer(chat: Chat, line: string, report: ReportOptions = {}): Promise<void> {
  const question = valid(questionSchema, line, () => "The question");
  return seeThrough(chat, (signal) =>
    submitOnce(chat.conversation, question, { ...chat.search, ...report }, signal),
  );
}

/** Shows the turn whose id `begin` gives, to its end. Its outline is asked about between two stretches that Ctrl-C cancels. */
export async function seeThrough(chat: Chat, begin: (signal: AbortSignal) => Promise<string>): Promise<void> {
  const { session, conversation, prompt, player } = chat;
  let shown: Turn | undefined;
  await prompt.interruptible(async (signal) => {
    const id = await begin(signal);
    print("");
    shown = await presentTurn({ ...session, signal }, conversation, id, { player });
    requireDone(shown, signal);
  });
  if (shown?.status !== "waiting") return;
  const decided = await reviewPlan(conversation, shown, prompt);
  if (isApproved(decided)) await seeThrough(chat, async () => decided.id);
}

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ConversationClient, Outline, Turn } from "../../client/index.js";
import { explain, UsageError } from "../failure.js";
import { outlineText, readOutline } from "../input/outline.js";
import type { Session } from "../session.js";
import { Prompt } from "../terminal/prompt.js";
import { note, reportError, show } from "../terminal/screen.js";
import { outlineView } from "../views/turn.js";
import { type Presentation, presentTurn } from "./present.js";

export const isInteractive = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY);

/** Like `presentTurn`, and on a terminal it asks what to do about an outline that waits. */
export async function presentWithPlan(
  session: Session,
  conversation: ConversationClient,
  turnId: string,
  presentation: Presentation,
): Promise<Turn> {
  const turn = await presentTurn(session, conversation, turnId, presentation);
  if (turn.status !== "waiting") return turn;
  if (presentation.json || !isInteractive()) return leaveWaiting(turn);
  const prompt = new Prompt(session.signal);
  const decided = await reviewPlan(conversation, turn, prompt).finally(() => prompt.close());
  return isApproved(decided) ? presentTurn(session, conversation, turnId, presentation) : decided;
}

export function isApproved({ status }: Turn): boolean {
  return status !== "waiting" && status !== "cancelled";
}

/** Returns the turn as the user's choice left it. */
export async function reviewPlan(
  conversation: ConversationClient,
  turn: Turn,
  prompt: Prompt,
): Promise<Turn> {
  const folder = await mkdtemp(join(tmpdir(), "soundcheck-"));
  // One file for all the edits, so that a mistake in it loses nothing.
  const path = join(folder, "outline.md");
  let outline: Outline | undefined;
  try {
    await writeFile(path, `${outlineText(turn.outline ?? [])}\n`);
    for (;;) {
      note("");
      const answer = await prompt.read("[a]pprove, [e]dit, [c]ancel, or decide [l]ater? ");
      const choice = (answer ?? "later").trim().toLowerCase();
      if (/^(a|approve|y|yes)$/.test(choice)) return await conversation.approvePlan(turn.id, { outline });
      if (/^(c|cancel)$/.test(choice)) return await conversation.cancel(turn.id);
      if (/^(l|later)$/.test(choice)) return leaveWaiting(turn);
      if (/^(e|edit)$/.test(choice)) outline = (await edit(path, prompt)) ?? outline;
    }
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Null if what was saved is no outline. */
async function edit(path: string, prompt: Prompt): Promise<Outline | null> {
  const editor =
    process.env.VISUAL || process.env.EDITOR || (process.platform === "win32" ? "notepad" : "vi");
  try {
    // Through the shell, since the setting may hold arguments, as in `code --wait`.
    const [code] = await prompt.paused(() =>
      once(spawn(`${editor} "${path}"`, { shell: true, stdio: "inherit" }), "exit"),
    );
    if (code !== 0) throw new UsageError(`${editor} failed. Set EDITOR to an editor that works here.`);
    const outline = await readOutline(path);
    show(outline, outlineView);
    return outline;
  } catch (error) {
    reportError(`${explain(error)} The outline is unchanged.`);
    return null;
  }
}

function leaveWaiting(turn: Turn): Turn {
  note(
    `Turn ${turn.number} waits, and so do later questions in its topic. \`soundcheck plan\` approves, edits or cancels it.`,
  );
  return turn;
}

import {
  type Conversation,
  type ConversationClient,
  SoundcheckError,
  type Turn,
} from "../../client/index.js";
import type { ConversationName } from "../../lib/contract/names.js";
import { latestTurns } from "../lists.js";
import { type Look, stack } from "../terminal/look.js";
import { oneLine } from "../terminal/safe.js";
import { show } from "../terminal/screen.js";
import { briefHistory, memoryLines } from "../views/history.js";
import { counted } from "../views/words.js";

interface Recap {
  name: ConversationName;
  /** Null for a new topic. */
  state: Conversation | null;
  turns: Turn[];
}

export async function showRecap(conversation: ConversationClient): Promise<void> {
  const state = await conversation.state().catch((error: unknown) => {
    if (error instanceof SoundcheckError && error.status === 404) return null;
    throw error;
  });
  const turns = state ? await latestTurns(conversation, 1) : [];
  show({ name: state ?? conversation.name, state, turns }, recapView);
}

function recapView({ name, state, turns }: Recap, look: Look): string[] {
  const extent = state?.turnCount ? counted(state.turnCount, "turn") : "a new topic";
  const title = `${look.paint("bold", oneLine(name.topic))} ${look.paint("dim", `· ${oneLine(name.user)} · ${extent}`)}`;
  const recap = stack(
    look.wrap(title),
    state ? memoryLines(state, look) : [],
    turns.length > 0 ? [look.paint("dim", "Where you left off:"), ...briefHistory({ turns }, look)] : [],
    look.wrap(
      look.paint("dim", "Ask a question, or type /help. Ctrl-C cancels a turn, and once more leaves."),
    ),
  );
  return ["", ...recap];
}

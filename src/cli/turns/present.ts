import type { ConversationClient, SearchOptions, Turn } from "../../client/index.js";
import { explain } from "../failure.js";
import type { Session } from "../session.js";
import type { Look } from "../terminal/look.js";
import { oneLine } from "../terminal/safe.js";
import { note, print, show } from "../terminal/screen.js";
import { Spinner } from "../terminal/spinner.js";
import { turnView } from "../views/turn.js";
import { askAndFollow } from "./follow.js";
import { Playback } from "./playback.js";
import type { Player } from "./players.js";
import { Progress } from "./progress.js";
import { saveAudio } from "./saved-audio.js";

export interface Presentation {
  search: SearchOptions;
  json?: boolean;
  /** Null to save the audio and not play it. */
  player: Player | null;
  saveAudio?: string;
}

/** Asks, and shows and plays the turn as it happens. The session's signal cancels it, or stops its sound. */
export async function presentTurn(
  session: Session,
  conversation: ConversationClient,
  question: string | Blob,
  presentation: Presentation,
): Promise<Turn> {
  const { client, signal } = session;
  const { search, json, player } = presentation;
  const playback = player && new Playback(client, player, signal);
  const progress = new Progress();
  try {
    const turn = await askAndFollow(conversation, question, {
      search,
      signal,
      onConnection: (connected) => progress.connection(connected),
      onEvent(event) {
        progress.take(event);
        playback?.take(event);
      },
    }).finally(() => progress.stop());

    if (json || turn.status !== "cancelled") show(turn, turnView, { json });
    if (turn.status === "done" && turn.audio.length > 0) {
      const heard = playback !== null && (await listen(playback));
      if (!heard || presentation.saveAudio) await keepAudio(session, conversation, turn, presentation);
    }
    return turn;
  } finally {
    await playback?.stop();
  }
}

/** Shows who speaks, and what, until all is said. */
async function listen(playback: Playback): Promise<boolean> {
  const captions = new Spinner((look) => captionLines(playback, look));
  return playback.finished().finally(() => captions.stop());
}

function captionLines({ current }: Playback, look: Look): string[] {
  if (!current) return [];
  const speaker =
    current.speaker === "researcher"
      ? look.paint("cyan", "♪ Researcher ")
      : look.paint("magenta", "♪ Validator ");
  return ["", ...look.wrap(oneLine(current.text), speaker)];
}

async function keepAudio(
  { settings }: Session,
  conversation: ConversationClient,
  turn: Turn,
  { json, saveAudio: wanted }: Presentation,
): Promise<void> {
  try {
    const path = await saveAudio(conversation, turn, settings, wanted);
    if (json) note(`Audio: ${path}`);
    else print(`\nAudio: ${path}`);
  } catch (error) {
    const message = `The audio could not be saved (${explain(error)}).`;
    if (wanted) throw new Error(message);
    note(message, "yellow");
  }
}

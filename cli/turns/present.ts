import type { ConversationClient, Turn } from "../../client/index.js";
import { explain } from "../failure.js";
import type { Session } from "../session.js";
import type { Look } from "../terminal/look.js";
import { oneLine } from "../terminal/safe.js";
import { note, print, show } from "../terminal/screen.js";
import { Spinner } from "../terminal/spinner.js";
import { turnView } from "../views/turn.js";
import { followTurn } from "./follow.js";
import { Playback } from "./playback.js";
import type { Player } from "./players.js";
import { Progress } from "./progress.js";
import { saveAudio } from "./saved-audio.js";

export interface Presentation {
  json?: boolean;
  /** Null to save the audio and not play it. */
  player: Player | null;
  saveAudio?: string;
}

/** Shows and plays a turn as it happens. The session's signal cancels it, or stops its sound. */
export async function presentTurn(
  session: Session,
  conversation: ConversationClient,
  turnId: string,
  presentation: Presentation,
): Promise<Turn> {
  const { client, signal } = session;
  const { json, player } = presentation;
  const playback = player && new Playback(client, player, signal);
  const progress = new Progress();
  try {
    const turn = await followTurn(conversation, turnId, {
      signal,
      onConnection: (connected) => progress.connection(connected),
      onEvent(event) {
        progress.take(event);
        playback?.take(event);
      },
    }).finally(() => progress.stop());

    if (json || !signal.aborted) show(turn, turnView, { json });
    if (signal.aborted) note("Cancelled.");
    if (turn.status !== "done") return turn;
    const heard = playback !== null && (await listen(playback));
    if (!heard || presentation.saveAudio !== undefined)
      await keepAudio(session, conversation, turn, presentation);
    return turn;
  } finally {
    await playback?.stop();
  }
}

/** Shows who speaks, and what, until all is said. */
export async function listen(playback: Playback): Promise<boolean> {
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
  { json, player, saveAudio: wanted }: Presentation,
): Promise<void> {
  if (turn.audio.length === 0) {
    if (wanted) note(`The turn has no audio, so ${wanted} was not written.`, "yellow");
    return;
  }
  try {
    const path = await saveAudio(conversation, turn, settings, wanted);
    if (json) note(`Audio: ${path}`);
    else print(`\nAudio: ${path}`);
    if (player?.available === false)
      note("No player works here. With a sound device, install mpv or ffmpeg.");
  } catch (error) {
    const message = `The audio could not be saved (${explain(error)}).`;
    if (wanted) throw new Error(message);
    note(message, "yellow");
  }
}

import type { VNode } from "preact";
import { isRevising, isRunning, type LiveTurn } from "../state/live-turn.js";
import { dotted } from "../text/format.js";
import { outcomeOf } from "../text/words.js";

/** Tells screen readers of each stage and of the verdict, but not of every word as it streams. */
export function Announcer({ turns }: { turns: LiveTurn[] }): VNode {
  const live = turns.find(isRunning) ?? turns.at(-1);
  return (
    <p class="visually-hidden" role="status">
      {live && announcementOf(live)}
    </p>
  );
}

function announcementOf(live: LiveTurn): string | null {
  if (isRunning(live)) return dotted(isRevising(live) && "Revising", live.progress);
  const { number, status, validation } = live.turn;
  return status === "done" && validation && !validation.nothingToCheck
    ? `Question ${number} is answered. ${outcomeOf(validation).title}, ${validation.score} out of 100.`
    : `Question ${number}: ${status}.`;
}

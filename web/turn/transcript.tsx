import "./transcript.css";
import type { VNode } from "preact";
import type { Turn } from "../../client/index.js";
import { player } from "../player/player.js";
import { SPEAKER_NAMES } from "../text/words.js";

/** All that was said, a clip a line. A line plays the turn from there. */
export function Transcript({ turn }: { turn: Turn }): VNode {
  const currentId = player.current.value?.clip.id;
  return (
    <ol class="transcript" aria-label="Transcript">
      {turn.audio.map(({ id, speaker, text }, position) => (
        <li key={id} class={speaker}>
          <button type="button" aria-current={id === currentId} onClick={() => player.listen(turn, position)}>
            <span class="speaker">{SPEAKER_NAMES[speaker]}</span>
            <span dir="auto">{text}</span>
          </button>
        </li>
      ))}
    </ol>
  );
}

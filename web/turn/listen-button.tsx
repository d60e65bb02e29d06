import type { VNode } from "preact";
import type { Turn } from "../../client/index.js";
import { player } from "../player/player.js";
import { formatDuration } from "../text/format.js";
import { Button } from "../ui/button.js";

export function ListenButton({ turn }: { turn: Turn }): VNode {
  const isCurrent = player.current.value?.turnId === turn.id;
  const isPlaying = isCurrent && player.playing.value;
  const toggle = (): void => {
    if (isPlaying) player.pause();
    else if (isCurrent) player.play();
    else player.listen(turn);
  };
  return (
    <Button icon={isPlaying ? "pause" : "play"} look="outlined" onClick={toggle}>
      {isPlaying ? "Pause" : "Listen"}
      <span class="muted">{formatDuration(turn.audio.reduce((sum, clip) => sum + clip.durationMs, 0))}</span>
    </Button>
  );
}

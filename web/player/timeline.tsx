import type { VNode } from "preact";
import { player } from "./player.js";

/** A turn's clips as bars: as wide as they are long, in their speakers' colours, filled as they are heard. */
export function Timeline({ turnId }: { turnId: string }): VNode {
  const { tracks, position } = player.playlist.value;
  const heard = (index: number): number =>
    index === position ? player.deck.progress.value : Number(index < position);
  return (
    <div class="timeline" aria-hidden="true" style={{ "--clips": tracks.length }}>
      {tracks.map(
        ({ clip, ...track }, index) =>
          track.turnId === turnId && (
            <span
              key={clip.id}
              class={clip.speaker}
              style={{ flexGrow: clip.durationMs, "--heard": heard(index) }}
            />
          ),
      )}
    </div>
  );
}

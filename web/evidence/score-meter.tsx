import "./score-meter.css";
import type { VNode } from "preact";

const POINTS_PER_BAR = 5;
const BAR_STARTS = Array.from({ length: 100 / POINTS_PER_BAR }, (_, bar) => bar * POINTS_PER_BAR);

/** A level meter, as on a mixing desk, with a notch at the score that validates. */
export function ScoreMeter({ score, threshold }: { score: number; threshold: number }): VNode {
  const meaning = `The sources back this answer ${score} out of 100. It takes ${threshold} to validate.`;
  return (
    <div class="score-meter" role="img" aria-label={meaning} title={meaning}>
      <svg viewBox="0 0 100 26" aria-hidden="true">
        {BAR_STARTS.map((start) => (
          <path
            key={start}
            class={start < score ? "lit" : undefined}
            d={`M${start + 2.5} 24v${-5 - start * 0.14}`}
          />
        ))}
        <path class="notch" d={`M${threshold - 2.5} 0h5l-2.5 4z`} />
      </svg>
      <span class="score-figure">{score}</span>
      <span class="score-caption">Backing by sources, of 100</span>
    </div>
  );
}

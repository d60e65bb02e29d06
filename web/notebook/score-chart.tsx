import "./score-chart.css";
import type { VNode } from "preact";
import { type LiveTurn, scoredRounds, shownDraft } from "../state/live-turn.js";
import { threshold } from "../state/session.js";
import { Section } from "./section.js";

const MOST_ROUNDS = 12;
const PLOT = { left: 24, right: 248, top: 18, bottom: 88 };

interface Point {
  question: number;
  round: number;
  score: number;
  validated: boolean;
  kept: boolean;
}

export function ScoreChart({ turns }: { turns: LiveTurn[] }): VNode | null {
  const points = turns.flatMap(pointsOf).slice(-MOST_ROUNDS);
  if (points.length === 0) return null;
  const x = (index: number): number => PLOT.left + ((index + 0.5) / points.length) * (PLOT.right - PLOT.left);
  const y = (score: number): number => PLOT.bottom - (score / 100) * (PLOT.bottom - PLOT.top);
  return (
    <Section title="Backing by sources">
      <svg class="score-chart" viewBox="0 0 248 108" role="img" aria-label={points.map(describe).join(" ")}>
        {[0, threshold.value].map((level) => (
          <g key={level} class={level ? "threshold" : "floor"}>
            <path d={`M${PLOT.left} ${y(level)}H${PLOT.right}`} />
            <text x={8} y={y(level) + 3.5}>
              {level}
            </text>
          </g>
        ))}
        <polyline points={points.map(({ score }, index) => `${x(index)},${y(score)}`).join(" ")} />
        {points.map((point, index) => (
          <g key={`${point.question} ${point.round}`} class={point.validated ? "supported" : "unsupported"}>
            <title>{describe(point)}</title>
            <circle class={point.kept ? "kept" : undefined} cx={x(index)} cy={y(point.score)} r={3.5} />
            <text class="score" x={x(index)} y={y(point.score) - 8}>
              {point.score}
            </text>
            <text x={x(index)} y={PLOT.bottom + 16}>
              {point.kept && `Q${point.question}`}
            </text>
          </g>
        ))}
      </svg>
      <p class="hint">
        How well the sources back each draft, not how likely it is true.
        {points.some(({ kept }) => !kept) && " Hollow ones were set aside."}
      </p>
    </Section>
  );
}

function pointsOf(live: LiveTurn): Point[] {
  const keptRound = shownDraft(live)?.round;
  return scoredRounds(live).map((round) => ({
    ...round,
    question: live.turn.number,
    kept: round.round === keptRound,
  }));
}

function describe({ question, round, score }: Point): string {
  return `Question ${question}, draft ${round}: ${score}.`;
}

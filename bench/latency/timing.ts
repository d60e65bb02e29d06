/** One turn as its listener met it. Times are milliseconds after the question. */
export interface Timing {
  /** `performance.now()` at the question. */
  askedAt: number;
  clips: { readyMs: number; durationMs: number }[];
  verdictMs: number;
  tokens: number;
}

/** Asks one question of one conversation. */
export type Side = (conversation: string, question: string) => Promise<Timing>;

export const firstAudioMs = ({ clips }: Timing): number => clips[0].readyMs;

/** When each clip sounds, for a listener who plays it as soon as it exists and the one before has ended. */
export function playback({ clips }: Timing): { fromMs: number; toMs: number }[] {
  let freeAt = 0;
  return clips.map(({ readyMs, durationMs }) => {
    const fromMs = Math.max(freeAt, readyMs);
    freeAt = fromMs + durationMs;
    return { fromMs, toMs: freeAt };
  });
}

export function deadAirMs(timing: Timing): number {
  const played = playback(timing);
  return Math.max(0, ...played.slice(1).map(({ fromMs }, before) => fromMs - played[before].toMs));
}

/** By nearest rank, so with few samples the 95th is the worst. */
export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
}

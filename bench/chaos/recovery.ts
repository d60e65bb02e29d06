import type { Asked, WaveRecord } from "./record.js";

/** Temporal misses a dead worker's step five to seven seconds later. Earlier events may be other steps'. */
const UNNOTICED_MS = 4_000;

/**
 * For a wave that lost a worker and nothing else: the seconds until the last of the turns then running
 * went on. A turn has gone on when it ends, or sends an event too late to come from a step that survived.
 */
export function recoverySeconds({ kills, asked }: WaveRecord): number | null {
  const [kill] = kills;
  if (kills.length !== 1 || kill.victim !== "worker") return null;
  const waits = firstOpenOfEachTopic(asked, kill.at).map(({ heard }) => {
    const next = heard.find(({ event, at }) => event.event === "end" || at > kill.at + UNNOTICED_MS);
    return (next?.at ?? Number.POSITIVE_INFINITY) - kill.at;
  });
  return Math.round(Math.max(0, ...waits) / 100) / 10;
}

function firstOpenOfEachTopic(asked: Asked[], time: number): Asked[] {
  const open = asked.filter(
    ({ heard }) => !heard.some(({ event, at }) => event.event === "end" && at < time),
  );
  return open.filter((turn) => open.find(({ topic }) => topic === turn.topic) === turn);
}

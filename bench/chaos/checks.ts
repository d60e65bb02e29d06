import { isDeepStrictEqual } from "node:util";
import type { Turn, TurnEvent } from "../../client/index.js";
import type { Asked, ChaosRecord } from "./record.js";
import { recoverySeconds } from "./recovery.js";
import { repeatsIn } from "./repeats.js";
import { questionOn } from "./story.js";

const LONGEST_RECOVERY_SECONDS = 15;
/** A decoder may drop the frames that an encoder pads with. */
const PADDING_MS = 150;

/** Each promise, as a function that lists its breaches. */
export const CHECKS = {
  oneTurnEach: (record) =>
    Object.entries(record.archive).flatMap(([topic, turns]) => {
      const asked = allAsked(record).filter((question) => question.topic === topic);
      const expected = asked.map(({ subject, acceptedAs }, index) => ({
        number: index + 1,
        question: questionOn(subject),
        ids: [...new Set(acceptedAs)],
      }));
      const stored = turns.map(({ number, question, id }) => ({ number, question, ids: [id] }));
      return isDeepStrictEqual(stored, expected) ? [] : `The turns of ${topic} are not its questions.`;
    }),

  endedInOrder: ({ archive }) =>
    Object.values(archive).flatMap((turns) =>
      turns.flatMap(({ question, endedAt }, index) =>
        endedAt && endedAt >= (turns[index - 1]?.endedAt ?? "") ? [] : `${question} did not end in its turn.`,
      ),
    ),

  // Every fault of a run is one that a retry mends.
  allDone: (record) =>
    allTurns(record).flatMap(({ question, status, error }) =>
      status === "done" ? [] : `${question} is ${status}. ${error}`,
    ),

  clipsPlay: (record) =>
    allTurns(record).flatMap(({ question, audio, missingClips }) => {
      const plays = ({ id, durationMs }) =>
        Math.abs((record.playedMs[id] ?? Number.NaN) - durationMs) < PADDING_MS;
      return audio.length > 0 && missingClips === 0 && audio.every(plays) ? [] : `${question} lacks sound.`;
    }),

  eventsWhole: (record) =>
    eachStream(record, "has events missing, doubled or out of order", (events, turn) => {
      const end = { id: events.length, event: "end", data: turn };
      return events.every(({ id }, index) => id === index + 1) && isDeepStrictEqual(events.at(-1), end);
    }),

  streamsMatchTurns: (record) =>
    eachStream(record, "streamed other text or clips than it kept", (events, { rounds, audio }) => {
      const kept = afterRestarts(events);
      const textOf = (round: number) =>
        kept.map(({ event, data }) => (event === "text" && data.round === round ? data.text : "")).join("");
      const clips = kept.flatMap(({ event, data }) => (event === "clip" ? data : []));
      return rounds.every(({ round, answer }) => textOf(round) === answer) && isDeepStrictEqual(clips, audio);
    }),

  paidOnce: ({ waves }) =>
    waves.flatMap((wave, index) =>
      repeatsIn(wave).flatMap(({ identity, times, excused }) =>
        times > excused ? `Wave ${index + 1} paid again for what was not in flight: ${identity}` : [],
      ),
    ),

  recoversSoon: ({ waves }) =>
    waves
      .map(recoverySeconds)
      .flatMap((seconds, index) =>
        (seconds ?? 0) > LONGEST_RECOVERY_SECONDS ? `Wave ${index + 1} stood still for ${seconds} s.` : [],
      ),
} satisfies Record<string, (record: ChaosRecord) => string[]>;

export const allTurns = ({ archive }: ChaosRecord): Turn[] => Object.values(archive).flat();
export const allAsked = ({ waves }: ChaosRecord): Asked[] => waves.flatMap(({ asked }) => asked);

function eachStream(
  record: ChaosRecord,
  breach: string,
  holds: (events: TurnEvent[], turn: Turn) => boolean,
) {
  const turns = new Map(allTurns(record).map((turn) => [turn.id, turn]));
  return allAsked(record).flatMap(({ subject, acceptedAs, heard }) => {
    const turn = turns.get(acceptedAs[0]);
    const events = heard.map(({ event }) => event);
    return turn && holds(events, turn) ? [] : `${questionOn(subject)} ${breach}.`;
  });
}

/** Without the events of a round that a later `restart` of it voids. */
function afterRestarts(events: TurnEvent[]): TurnEvent[] {
  const restarts = events.filter((event) => event.event === "restart");
  return events.filter(
    ({ id, data }) =>
      !restarts.some((restart) => restart.id > id && restart.data.round === Object(data).round),
  );
}

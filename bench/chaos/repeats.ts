import { speakable } from "../../lib/providers/speech/speakable.js";
import type { Kill, VendorCall, WaveRecord } from "./record.js";

export interface Repeat {
  identity: string;
  times: number;
  /** How many of those times a kill explains. */
  excused: number;
}

/** The steps of a round. Those of one place run side by side. All of these answers are spoken, and so checked as they are written. */
const PLACES = { plan: 0, search: 0, research: 1, verdicts: 1, coverage: 2, evidence: 2 };
const PLACES_A_ROUND = 3;

/**
 * The calls that a vendor answered more often than the turns needed.
 *
 * A call is in flight from when it reaches the vendor until its answer is seen to have been used: the
 * turn's next step calls a vendor, its clip reaches the client, or the turn ends. Only the death of a
 * worker or of Temporal excuses repeating it. That of an API or of Postgres excuses nothing.
 */
export function repeatsIn(wave: WaveRecord): Repeat[] {
  const paid = wave.calls.filter(({ sabotaged }) => !sabotaged);
  const excusing = wave.kills.filter(({ victim }) => victim === "worker" || victim === "temporal");
  return [...new Set(paid.map(({ identity }) => identity))].flatMap((identity) => {
    const calls = paid.filter((call) => call.identity === identity);
    const usedAt = calls[0].kind === "speech" ? heardAt(wave, identity) : [movedOnAt(wave, calls[0])];
    const inFlightAt = ({ at, until }: Kill) =>
      Math.max(0, calls.filter((call) => call.at < until).length - usedAt.filter((time) => time < at).length);
    const times = calls.length - Math.max(1, usedAt.length);
    const inFlight = excusing.reduce((count, kill) => count + inFlightAt(kill), 0);
    return times > 0 ? [{ identity, times, excused: Math.min(times, inFlight) }] : [];
  });
}

const asSent = (text: string) => speakable(text, "en", { keepsNumbers: true });

/** Stock sentences recur from turn to turn, and each turn's clip needs a call of its own. */
function heardAt({ asked }: WaveRecord, sentence: string): number[] {
  const clips = asked
    .flatMap(({ heard }) => heard)
    .flatMap(({ event, at }) =>
      event.event === "clip" && asSent(event.data.text) === sentence ? [[event.data.id, at] as const] : [],
    );
  // A restarted draft announces its clips again. The first time counts.
  return [...new Map(clips.reverse()).values()];
}

function movedOnAt({ calls, asked }: WaveRecord, call: VendorCall): number {
  const later = calls.filter((other) => other.subject === call.subject && placeOf(other) > placeOf(call));
  // A summary is about an earlier subject, so its turn is not known: any that was open may be it.
  const turns = asked.filter(({ subject }) => call.kind === "summary" || subject === call.subject);
  const endedAt = Math.max(...turns.map(({ heard }) => heard.at(-1)?.at ?? Number.POSITIVE_INFINITY));
  return Math.min(endedAt, ...later.map(({ at }) => at));
}

/** NaN for speech and summaries, which come before and after nothing. */
function placeOf({ kind, round }: VendorCall): number {
  return round * PLACES_A_ROUND + PLACES[kind];
}

import { allAsked, allTurns, CHECKS } from "./checks.js";
import type { ChaosRecord } from "./record.js";
import { recoverySeconds } from "./recovery.js";
import { repeatsIn } from "./repeats.js";

export function figuresOf(record: ChaosRecord) {
  const { waves } = record;
  const turns = allTurns(record);
  const calls = waves.flatMap((wave) => wave.calls);
  const events = allAsked(record).flatMap(({ heard }) => heard.map(({ event }) => event.event));
  const repeats = waves.flatMap(repeatsIn);
  const recoveries = waves.flatMap((wave) => recoverySeconds(wave) ?? []);
  return {
    accepted: allAsked(record).length,
    turns: tally(turns.map(({ status }) => status)),
    errors: tally(turns.flatMap(({ error }) => error ?? [])),
    warnings: tally(turns.flatMap(({ warnings }) => warnings)),
    revised: turns.filter(({ rounds }) => rounds.length > 1).length,
    kills: tally(waves.flatMap(({ kills }) => kills.map(({ victim }) => victim))),
    clips: Object.keys(record.playedMs).length,
    events: events.length,
    restartedDrafts: events.filter((name) => name === "restart").length,
    vendorCalls: calls.length,
    vendorFaults: calls.filter(({ sabotaged }) => sabotaged).length,
    repeatedCalls: repeats.reduce((count, { times }) => count + times, 0),
    repeatedInFlight: repeats.reduce((count, { excused }) => count + excused, 0),
    recoverySeconds: recoveries.toSorted((a, b) => a - b),
    breaches: Object.values(CHECKS).flatMap((check) => check(record)),
  };
}

function tally(names: string[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const name of names) counts[name] = (counts[name] ?? 0) + 1;
  return counts;
}

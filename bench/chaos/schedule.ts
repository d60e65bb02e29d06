import { draw } from "./random.js";

const VICTIMS = ["worker", "api", "temporal", "postgres"] as const;
export type Victim = (typeof VICTIMS)[number];

/** Some questions, and what is killed while they are being answered. */
export interface Wave {
  number: number;
  /** Each question is about a subject of its own, by which the vendors tell whose call is whose. */
  subjects: number[];
  victims: Victim[];
  /** The kill comes this far into the vendor calls that the wave's questions need, from 0 to 1. */
  moment: number;
  downMs: number;
}

export interface ChaosOptions {
  seed: number;
  turns: number;
  kills: number;
}

/** Every fifth wave loses two processes at once. */
const DOUBLE_EVERY = 5;
/** On both sides of the five seconds after which Temporal gives an activity up. */
const DOWN_MS = [500, 7_000];
const LATEST_MOMENT = 0.8;

export function schedule({ seed, turns, kills }: ChaosOptions): Wave[] {
  const victims = Array.from({ length: kills }, (_, kill) => victimOf(seed, kill));
  const groups: Victim[][] = [];
  do groups.push(victims.splice(0, sizeOfNext(groups.length, victims)));
  while (victims.length > 0);

  const firstSubject = (wave: number) => Math.round((turns * wave) / groups.length) + 1;
  return groups.map((victims, wave) => ({
    number: wave + 1,
    subjects: Array.from(
      { length: firstSubject(wave + 1) - firstSubject(wave) },
      (_, index) => firstSubject(wave) + index,
    ),
    victims,
    moment: draw(seed, "moment", wave) * LATEST_MOMENT,
    downMs: DOWN_MS[0] + draw(seed, "down", wave) * (DOWN_MS[1] - DOWN_MS[0]),
  }));
}

function sizeOfNext(wave: number, [first, second]: Victim[]): number {
  return (wave + 1) % DOUBLE_EVERY === 0 && first !== second ? 2 : 1;
}

/** Each four kills hit all four kinds, in a shuffled order. */
function victimOf(seed: number, kill: number): Victim {
  const place = (victim: Victim) => draw(seed, victim, Math.floor(kill / VICTIMS.length));
  return VICTIMS.toSorted((a, b) => place(a) - place(b))[kill % VICTIMS.length];
}

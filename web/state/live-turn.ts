import type { Source, Turn, TurnEvent, Validation } from "../../client/index.js";
import { hasEnded } from "../../lib/contract/turn-status.js";

/** One round's answer, as far as it has come. */
export interface Draft {
  round: number;
  sources: Source[];
  answer: string;
  keyFacts: string[];
  validation: Validation | null;
}

/** A turn and what its events have told so far. */
export interface LiveTurn {
  turn: Turn;
  /** In order of rounds. Empty once the turn has ended, since it then holds the kept round itself. */
  drafts: Draft[];
  progress: string | null;
  /** The latest round that has begun. */
  round: number;
  /** A report's sections that have begun, by number. */
  sections: Record<number, "begun" | "done" | "failed">;
  lastEventId: number;
}

export function liveTurn(turn: Turn): LiveTurn {
  return { turn, drafts: [], progress: null, round: 1, sections: {}, lastEventId: 0 };
}

export function isRunning({ turn }: LiveTurn): boolean {
  return !hasEnded(turn.status);
}

export function isRevising(live: LiveTurn): boolean {
  return isRunning(live) && live.round > 1 && live.turn.depth !== "deep";
}

/** An event that was seen before, or that comes after the end, changes nothing. */
export function applyEvent(live: LiveTurn, event: TurnEvent): LiveTurn {
  if (event.id <= live.lastEventId || !isRunning(live)) return live;
  return { ...live, ...changeBy(event, live), lastEventId: event.id };
}

function changeBy(
  { event, data }: TurnEvent,
  { turn, drafts, round, sections }: LiveTurn,
): Partial<LiveTurn> {
  switch (event) {
    case "status": {
      const { queries = [], question = turn.question, outline = turn.outline, step, section } = data;
      // Only `end` ends a turn here, because only `end` brings its result.
      const status = hasEnded(data.status) ? turn.status : data.status;
      const allQueries = [...new Set([...turn.queries, ...queries])];
      // A turn that was listed while it ran has some of its steps already.
      const isNew =
        step && !turn.steps.some(({ kind, detail }) => kind === step.kind && detail === step.detail);
      const steps = isNew ? [...turn.steps, step] : turn.steps;
      return {
        progress: data.message,
        round: data.round ?? round,
        sections: section ? { ...sections, [section.number]: section.state } : sections,
        turn: { ...turn, status, question, outline, steps, queries: allQueries },
      };
    }
    case "sources":
      return { drafts: edit(drafts, data.round, () => ({ sources: data.sources })) };
    case "text":
      return { drafts: edit(drafts, data.round, ({ answer }) => ({ answer: answer + data.text })) };
    case "validation":
      return { drafts: edit(drafts, data.round, () => ({ validation: data })) };
    case "clip":
      return { turn: { ...turn, audio: [...turn.audio.filter(({ id }) => id !== data.id), data] } };
    case "restart":
      return {
        drafts: edit(drafts, data.round, () => ({ answer: "", validation: null })),
        turn: { ...turn, audio: turn.audio.filter(({ round }) => round !== data.round) },
      };
    case "end":
      return liveTurn(data);
  }
}

function edit(drafts: Draft[], round: number, change: (draft: Draft) => Partial<Draft>): Draft[] {
  const blank: Draft = { round, sources: [], answer: "", keyFacts: [], validation: null };
  const draft = drafts.find((other) => other.round === round) ?? blank;
  const others = drafts.filter((other) => other !== draft);
  return [...others, { ...draft, ...change(draft) }].sort((a, b) => a.round - b.round);
}

/** What to show: the kept round, or the newest one with text, so that a revision never blanks the page. */
export function shownDraft(live: LiveTurn): Draft | null {
  const { research, validation, rounds } = live.turn;
  if (isRunning(live)) return live.drafts.findLast(({ answer }) => answer) ?? live.drafts.at(-1) ?? null;
  return research && { ...research, validation, round: rounds.find(({ kept }) => kept)?.round ?? 1 };
}

export interface ScoredRound {
  round: number;
  score: number;
  validated: boolean;
  answer: string;
}

export function scoredRounds(live: LiveTurn): ScoredRound[] {
  if (!isRunning(live)) return live.turn.rounds;
  return live.drafts.flatMap(({ round, answer, validation }) =>
    validation ? [{ round, answer, score: validation.score, validated: validation.validated }] : [],
  );
}

/** Adds turns as the server listed them. What has streamed is newer than a listing, until the turn ends. */
export function mergeTurns(known: LiveTurn[], listed: Turn[]): LiveTurn[] {
  const byId = new Map(known.map((live) => [live.turn.id, live]));
  const news = listed.filter((turn) => {
    const live = byId.get(turn.id);
    if (!live) return true;
    return hasEnded(turn.status) && (isRunning(live) || turn.audio.length !== live.turn.audio.length);
  });
  if (news.length === 0) return known;
  for (const turn of news) byId.set(turn.id, liveTurn(turn));
  return [...byId.values()].sort((a, b) => a.turn.number - b.turn.number);
}

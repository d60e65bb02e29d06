import { patched } from "@temporalio/workflow";
import type { ClosingPhrase } from "../activities/speech/speak.js";
import { bestRound } from "../lib/checking/score.js";
import type { Validation } from "../lib/contract/validation.js";
import type { Memory } from "../lib/conversation/memory.js";
import type { CheckedRound, OpenTurn } from "../lib/conversation/messages.js";
import type { Plan } from "../lib/conversation/plan.js";
import { toleratedReason } from "./failures.js";
import { research } from "./research.js";
import { type Searching, searchAll } from "./searches.js";
import { localStep, step } from "./steps.js";
import type { Voices } from "./voices.js";

export interface Inquiry {
  turn: OpenTurn;
  plan: Plan;
  memory: Memory;
  maxRounds: number;
  searchesWeb: boolean;
  voices: Voices;
  /** The search that began while the plan was being made. */
  begun?: Searching;
}

/** Filled in as the rounds go by. */
interface Progress {
  rounds: CheckedRound[];
  searchFailures: string[];
  warnings: string[];
}

export interface Researched extends Progress {
  kept: CheckedRound;
}

/** Researches, and revises a weak answer until it is validated, rounds run out or nothing new is found. */
export async function researchUntilValidated(inquiry: Inquiry, firstRound = 1): Promise<Researched> {
  const { turn, plan, maxRounds, voices } = inquiry;
  const progress: Progress = { rounds: [], searchFailures: [], warnings: [] };
  let kept = await runRound(inquiry, progress, firstRound, plan.queries);
  if (!kept) throw new Error("A first round always writes a draft.");
  let closing: ClosingPhrase | null = null;

  try {
    for (
      let round = firstRound + 1;
      progress.rounds.length < maxRounds && !kept.validation.validated;
      round++
    ) {
      const task = { turn, plan, round, validations: validationsOf(progress.rounds) };
      const queries = await localStep(`Round ${round}: plan the revision`).planRevision(task);
      if (queries.length === 0) break;
      const revised = await runRound(inquiry, progress, round, queries);
      if (!revised) {
        closing ??= "nothingMore";
        break;
      }
      if (replaces(revised.validation, kept.validation)) kept = revised;
      closing = kept === revised ? null : "earlierStands";
    }
  } catch (error) {
    progress.warnings.push(`The answer could not be revised. ${toleratedReason(error)}`);
    // The listener's last words may have been a draft that has no verdict.
    closing = "revisionFailed";
  }

  if (closing)
    voices.say(await localStep("Close the revision").closingLines(turn.id, closing, plan.language));
  return { ...progress, kept };
}

function replaces(revised: Validation, kept: Validation): boolean {
  if (bestRound(kept, revised) === revised) return true;
  // Release 0.1.0 gave every tie to the later round.
  return (
    revised.score === kept.score && revised.validated === kept.validated && !patched("tie-keeps-the-answer")
  );
}

/** Search, research, validate. Null if a revision found nothing new, and so wrote nothing. */
async function runRound(
  inquiry: Inquiry,
  progress: Progress,
  round: number,
  queries: string[],
): Promise<CheckedRound | null> {
  const { turn, plan, memory, searchesWeb, voices, begun } = inquiry;
  const { rounds } = progress;
  const task = { turn, round, plan, memory };

  const which = rounds.length > 0 ? { isRevision: true } : { begun };
  const searches = await searchAll(turn, searchesWeb ? queries : [], plan.language, which);
  progress.searchFailures.push(...searches.flatMap(({ failure }) => failure ?? []));

  const previous = rounds.at(-1) ?? null;
  const researched = await research({ ...task, queries, searches, previous });
  if (!researched) return null;
  const { draft, lines } = researched;
  voices.say(lines);

  const settled = lines.some(({ needsCheck }) => needsCheck) ? await voices.settled(lines) : [];
  const toCheck = { ...task, draft, settled, validations: validationsOf(rounds) };
  const { validation, lines: reply } = await step(`Round ${round}: check every claim`).validate(toCheck);
  voices.say(reply);
  const checked = { round, draft, validation };
  rounds.push(checked);
  return checked;
}

export function validationsOf(rounds: CheckedRound[]): Validation[] {
  return rounds.map(({ validation }) => validation);
}

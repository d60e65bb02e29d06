import type { TurnRules } from "../activities/archive/turns.js";
import type { ClosingPhrase } from "../activities/speech/speak.js";
import { bestRound } from "../lib/checking/score.js";
import type { Memory } from "../lib/conversation/memory.js";
import type { Plan } from "../lib/conversation/plan.js";
import { toleratedReason } from "./failures.js";
import { searchAll } from "./searches.js";
import { quick, step } from "./steps.js";
import type { Voices } from "./voices.js";

export interface Inquiry {
  turnId: string;
  plan: Plan;
  memory: Memory;
  rules: TurnRules;
  voices: Voices;
  /** Filled in as searches fail. */
  searchFailures: string[];
}

interface Judged {
  round: number;
  score: number;
  validated: boolean;
}

/** Researches, and revises a weak answer until it is validated, rounds run out or nothing new is found. */
export async function researchUntilValidated(
  inquiry: Inquiry,
): Promise<{ keptRound: number; warnings: string[] }> {
  const { turnId, plan, rules, voices } = inquiry;
  await research(inquiry, 1, plan.queries);
  let best = await validate(inquiry, 1);
  let closing: ClosingPhrase | null = null;
  const warnings: string[] = [];

  try {
    for (let round = 2; round <= rules.maxRounds && !best.validated; round++) {
      const queries = await quick.planRevision(turnId, round);
      if (queries.length === 0) break;
      if (!(await research(inquiry, round, queries))) {
        closing ??= "nothingMore";
        break;
      }
      best = bestRound(best, await validate(inquiry, round));
      closing = best.round === round ? null : "earlierStands";
    }
  } catch (error) {
    warnings.push(`The answer could not be revised. ${toleratedReason(error)}`);
    // The listener's last words may have been a draft that nobody checked.
    closing = "revisionFailed";
  }

  if (closing) voices.say(await quick.closingLines(turnId, closing, plan.language));
  return { keptRound: best.round, warnings };
}

/** False if a revision found nothing new, and so wrote nothing. */
async function research(inquiry: Inquiry, round: number, queries: string[]): Promise<boolean> {
  const { turnId, plan, memory, rules, voices, searchFailures } = inquiry;
  const searches = await searchAll(turnId, rules.searchesWeb ? queries : [], plan.language);
  searchFailures.push(...searches.flatMap(({ failure }) => failure ?? []));
  const task = { turnId, round, plan, memory, queries, searches };
  const draft = await step(`Round ${round}: rank passages and write the answer`).research(task);
  if (draft) voices.say(draft.lines);
  return draft !== null;
}

async function validate({ turnId, plan, memory, voices }: Inquiry, round: number): Promise<Judged> {
  const { validation, lines } = await step(`Round ${round}: check every claim`).validate({
    turnId,
    round,
    plan,
    memory,
  });
  voices.say(lines);
  return { round, score: validation.score, validated: validation.validated };
}

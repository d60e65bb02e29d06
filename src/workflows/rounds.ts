import type { TurnRules } from "../activities/lifecycle.js";
import type { Memory } from "../domain/memory.js";
import type { Plan } from "../domain/plan.js";
import { bestRound } from "../domain/score.js";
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
  await findEvidence(inquiry, 1, plan.queries);
  let last = await answerAndValidate(inquiry, 1);
  let best = last;
  let exhausted = false;
  const warnings: string[] = [];

  try {
    for (let round = 2; round <= rules.maxRounds && !best.validated && !exhausted; round++) {
      const queries = await quick.planRevision(turnId, round);
      if (queries.length === 0) break;
      exhausted = (await findEvidence(inquiry, round, queries)) === 0;
      if (!exhausted) last = await answerAndValidate(inquiry, round);
      best = bestRound(best, last);
    }
  } catch (error) {
    warnings.push(`The answer could not be revised. ${toleratedReason(error)}`);
  }

  if (best !== last) voices.say(await quick.closingLines(turnId, "earlierStands", plan.language));
  else if (exhausted) voices.say(await quick.closingLines(turnId, "nothingMore", plan.language));
  return { keptRound: best.round, warnings };
}

/** Returns how many passages no earlier round had. */
async function findEvidence(
  { turnId, plan, rules, searchFailures }: Inquiry,
  round: number,
  queries: string[],
): Promise<number> {
  const searches = await searchAll(turnId, rules.searchesWeb ? queries : [], plan.language);
  searchFailures.push(...searches.flatMap(({ failure }) => failure ?? []));
  const gathering = step(`Round ${round}: rank passages`, "30m");
  return gathering.gatherSources({ turnId, round, plan, queries, searches });
}

async function answerAndValidate({ turnId, plan, memory, voices }: Inquiry, round: number): Promise<Judged> {
  const task = { turnId, round, plan, memory };
  const draft = await step(`Round ${round}: write the answer`).research(task);
  voices.say(draft.lines);
  const verdict = await step(`Round ${round}: check every claim`).validate(task);
  voices.say(verdict.lines);
  return { round, score: verdict.validation.score, validated: verdict.validation.validated };
}

import { EMPTY_MEMORY, type Memory } from "../../lib/conversation/memory.js";
import { distinctQueries, type Plan, revisionQueries } from "../../lib/conversation/plan.js";
import { findEarlierTurns } from "../../lib/store/turns/earlier.js";
import { addQueries, reportStatus, savePlan, turnFacts } from "../../lib/store/turns/progress.js";
import { loadRounds } from "../../lib/store/turns/rounds.js";
import { keywords, termsOf } from "../../lib/text/terms.js";
import type { Dependencies } from "../dependencies.js";
import { turnModel } from "../steps/paid-calls.js";
import { isModelFault } from "../steps/prompting.js";
import { quickWrite } from "../steps/quick.js";
import { type TurnStep, turnStep } from "../steps/turn-step.js";
import { planQuestion } from "./plan.js";

export interface PlanningActivities {
  planQuestion(task: { turnId: string; memory: Memory }): Promise<Plan>;
  /** The searches for a revision; none if everything missing has been searched for. */
  planRevision(turnId: string, round: number): Promise<string[]>;
}

export function planningActivities(dependencies: Dependencies): PlanningActivities {
  return {
    planQuestion: ({ turnId, memory }) =>
      turnStep(dependencies, turnId, async (step) => {
        const plan = await makePlan(dependencies, step, memory);
        const { queries, standalone } = plan;
        await step.write(async (sql) => {
          await savePlan(sql, turnId, plan);
          await addQueries(sql, turnId, queries);
          await reportStatus(sql, turnId, { message: `Searching for “${standalone}”`, round: 1, queries });
        });
        return plan;
      }),

    planRevision: (turnId, round) =>
      quickWrite(dependencies, turnId, async (sql) => {
        const rounds = (await loadRounds(sql, turnId)).filter((earlier) => earlier.round < round);
        const validations = rounds.flatMap(({ validation }) => validation ?? []);
        const question = (await turnFacts(sql, turnId))?.standalone ?? "";
        const queries = revisionQueries(validations, question);
        if (queries.length === 0) return [];
        await addQueries(sql, turnId, queries);
        const message = "Searching again for what the validator missed";
        await reportStatus(sql, turnId, { status: "revising", message, round, queries });
        return queries;
      }),
  };
}

async function makePlan(dependencies: Dependencies, step: TurnStep, memory: Memory): Promise<Plan> {
  const { question, askedOn: today, askedBy, conversationId } = step.turn;
  // A watch asks the same thing every time, whatever the conversation has turned to since.
  const request = {
    question,
    memory: askedBy === "watch" ? EMPTY_MEMORY : memory,
    today,
    signal: step.signal,
  };
  const model = turnModel(dependencies, step.turnId);
  const plan = await planQuestion(model, request).catch((error: unknown) => {
    if (isModelFault(error, step)) return planQuestion(null, request);
    throw error;
  });
  if (model || !plan.recall) return plan;

  // Quotes cannot tell "what we found", but they can answer the earlier question again.
  const words = keywords(plan.standalone, plan.language);
  const subject = termsOf(plan.standalone, plan.language);
  const earlier = (await findEarlierTurns(dependencies.database, conversationId, words)).find(
    ({ standalone, answer }) => {
      const terms = termsOf(`${standalone} ${answer}`, plan.language);
      return subject.every((term) => terms.includes(term));
    },
  );
  if (!earlier) return plan;
  return {
    ...plan,
    standalone: earlier.standalone,
    queries: distinctQueries([earlier.standalone, plan.standalone]),
  };
}

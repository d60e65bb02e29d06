import type { Validation } from "../../lib/contract/validation.js";
import { EMPTY_MEMORY, type Memory } from "../../lib/conversation/memory.js";
import type { OpenTurn } from "../../lib/conversation/messages.js";
import { asSearch, distinctQueries, type Plan, revisionQueries } from "../../lib/conversation/plan.js";
import { listDocuments } from "../../lib/store/documents.js";
import { findEarlierTurns, hasPrivateTurns, lastAnswerBefore } from "../../lib/store/turns/earlier.js";
import { addQueries, addWarnings, reportOnce, savePlan } from "../../lib/store/turns/progress.js";
import { keywords, termsOf } from "../../lib/text/terms.js";
import type { Dependencies } from "../dependencies.js";
import { spentQuota, turnModel } from "../steps/paid-calls.js";
import { beginStep, type TurnStep } from "../steps/turn-step.js";
import { afterFirstSearch, firstSearchOf } from "./first-search.js";
import { type PlanRequest, planQuestion } from "./plan.js";

interface PlanTask {
  turn: OpenTurn;
  memory: Memory;
  /** The query of a search that is already under way. */
  searched?: string;
}

interface RevisionTask {
  turn: OpenTurn;
  plan: Plan;
  round: number;
  validations: Validation[];
}

export interface PlanningActivities {
  /** Null for a message that may need no search. */
  firstSearch(task: PlanTask): Promise<{ query: string; language: string } | null>;
  planQuestion(task: PlanTask): Promise<Plan>;
  /** The searches for a revision; none if everything missing has been searched for. */
  planRevision(task: RevisionTask): Promise<string[]>;
}

export function planningActivities(dependencies: Dependencies): PlanningActivities {
  const { database } = dependencies;
  return {
    async firstSearch({ turn, memory }) {
      const step = await beginStep(database, turn);
      const first = firstSearchOf(await requestFor(dependencies, step, memory));
      // A guess must not carry the subject of a private question to the web.
      const borrows = first && first.query !== turn.question;
      return borrows && (await hasPrivateTurns(database, turn)) ? null : first;
    },

    async planQuestion({ turn, memory, searched }) {
      const step = await beginStep(database, turn);
      const request = { ...(await requestFor(dependencies, step, memory)), searched };
      const made = await makePlan(dependencies, step, request);
      const plan = searched && !made.kind ? afterFirstSearch(made, turn.question, searched) : made;
      const { queries, standalone } = plan;
      await step.write(async (sql) => {
        await savePlan(sql, turn.id, plan);
        await addQueries(sql, turn.id, searched ? [searched, ...queries] : queries);
        const message = plan.kind ? "Answering from the conversation" : `Searching for “${standalone}”`;
        await reportOnce(sql, turn.id, { message, round: 1, queries });
      });
      return plan;
    },

    async planRevision({ turn, plan, round, validations }) {
      const queries = revisionQueries(validations, plan.standalone);
      if (queries.length === 0) return [];
      const step = await beginStep(database, turn);
      const spent = await spentQuota(dependencies, turn.id);
      if (spent) {
        await step.write((sql) => addWarnings(sql, turn.id, [`The answer was not revised. ${spent}`]));
        return [];
      }
      await step.write(async (sql) => {
        await addQueries(sql, turn.id, queries);
        const message = "Searching again for what the validator missed";
        await reportOnce(sql, turn.id, { status: "revising", message, round, queries });
      });
      return queries;
    },
  };
}

async function requestFor({ database }: Dependencies, step: TurnStep, memory: Memory): Promise<PlanRequest> {
  const { question, askedOn: today, askedBy, conversationId, options } = step.turn;
  const documents = options.scope === "web" ? [] : await listDocuments(database, conversationId);
  return {
    question,
    // A watch asks the same thing every time, whatever the conversation has turned to since.
    memory: askedBy === "watch" ? EMPTY_MEMORY : memory,
    documents: documents.map(({ name }) => name),
    today,
    signal: step.signal,
  };
}

async function makePlan(dependencies: Dependencies, step: TurnStep, request: PlanRequest): Promise<Plan> {
  const model = turnModel(dependencies, step.turn.id);
  const plan = await planQuestion(model, request);
  if (plan.kind) return withoutSearch(dependencies, step, plan);
  if (model || !plan.recall) return plan;

  // Quotes cannot tell "what we found", but they can answer the earlier question again.
  const words = keywords(plan.standalone, plan.language);
  const subject = termsOf(plan.standalone, plan.language);
  const earlier = (await findEarlierTurns(dependencies.database, step.turn.conversationId, words)).find(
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

/** A watch or a report is always researched, and an answer whose documents have changed cannot be reworded. */
async function withoutSearch({ database, model }: Dependencies, step: TurnStep, plan: Plan): Promise<Plan> {
  const { turn } = step;
  if (turn.askedBy === "watch" || turn.depth === "deep") return asSearch(turn.question, plan.language);
  if (plan.kind !== "rework") return plan;
  const last = await lastAnswerBefore(database, turn);
  if (!last) return asSearch(turn.question, plan.language);
  if (model) return { ...plan, standalone: `${last.standalone} (${turn.question})` };
  const warning = "Rewording an answer needs a language model, so its sources are quoted again.";
  await step.write((sql) => addWarnings(sql, turn.id, [warning]));
  return { ...plan, standalone: last.standalone };
}

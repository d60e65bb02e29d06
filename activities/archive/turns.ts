import { activityInfo, cancellationSignal } from "@temporalio/activity";
import { hasEnded } from "../../lib/contract/turn-status.js";
import type { Memory } from "../../lib/conversation/memory.js";
import type { Ending, OpenTurn, Outcome } from "../../lib/conversation/messages.js";
import { endTurn, outcomeOf } from "../../lib/store/turns/end.js";
import { withoutOutdated } from "../../lib/store/turns/outdated.js";
import { loadTurnFacts, reportStatus } from "../../lib/store/turns/progress.js";
import { acceptRetry } from "../../lib/store/turns/retry.js";
import { isAwaitedByParent } from "../../lib/temporal/inspect.js";
import { signalQuestion } from "../../lib/temporal/start.js";
import type { Dependencies } from "../dependencies.js";
import { writerFor } from "../steps/turn-step.js";

/** The settings that steer a turn's workflow. They pass through its history, so a replay sees the same. */
interface TurnRules {
  maxRounds: number;
  searchesWeb: boolean;
  /** Whether someone waits, and a model can search further if a first search, made unplanned, falls short. */
  searchesAtOnce: boolean;
  speaks: boolean;
  /** Whether other voices can take over from a speech vendor that is spent or down. */
  hasFallback: boolean;
}

export interface TurnActivities {
  /** Null if the turn has already ended. It returns a memory only if a removed document had to be forgotten. */
  openTurn(turnId: string, memory?: Memory): Promise<(OpenTurn & TurnRules & { memory?: Memory }) | null>;
  /**
   * The first ending stands, and is the one returned. `wasReset` says that the turn had ended, and that
   * this is not the first run of its workflow.
   */
  endTurn(
    turnId: string,
    ending: Ending | null,
    firstRunId?: string,
  ): Promise<Outcome & { wasReset: boolean }>;
  /** Asks a failed or cancelled turn's question again, as a new turn, and returns how that one ended. */
  retryTurn(turnId: string): Promise<Outcome>;
}

const FIRST_STEP: Partial<Record<OpenTurn["askedBy"], string>> = {
  voice: "Listening to the question",
  briefing: "Choosing what to tell",
};

export function turnActivities(dependencies: Dependencies): TurnActivities {
  const { database, temporal, wakeups, policy, meter, model, search, speech, fallbackSpeech } = dependencies;
  return {
    async openTurn(turnId, memory) {
      const facts = await loadTurnFacts(database, turnId);
      if (!facts || hasEnded(facts.status)) return null;
      const { status, ...turn } = facts;
      if (status === "queued") {
        const message = FIRST_STEP[turn.askedBy] ?? "Reading the question";
        const write = writerFor(database, turnId);
        await write((sql) => reportStatus(sql, turnId, { status: "researching", message }));
      }
      const searchesWeb = search !== null && turn.options.scope !== "documents";
      const current = memory && (await withoutOutdated(database, turn.conversationId, memory));
      const rules = {
        maxRounds: policy.maxRounds,
        searchesWeb,
        searchesAtOnce: searchesWeb && model !== null && turn.depth === "quick" && turn.askedBy !== "watch",
        speaks: speech !== null,
        hasFallback: fallbackSpeech !== null,
      };
      return {
        ...turn,
        ...rules,
        searchesSparingly: search?.isScarce,
        ...(current !== memory && { memory: current }),
      };
    },

    async endTurn(turnId, ending, firstRunId) {
      const seconds = ending && (await database.transaction((sql) => endTurn(sql, turnId, ending)));
      const outcome = await outcomeOf(database, turnId);
      if (seconds !== null) meter.turnEnded(outcome.status, seconds, outcome.score);
      return {
        ...outcome,
        wasReset: seconds === null && activityInfo().workflowExecution?.runId !== firstRunId,
      };
    },

    async retryTurn(turnId) {
      const { workflowId = "", runId } = activityInfo().workflowExecution ?? {};
      // Reset while it ran: its conversation still waits for this workflow, and could not start another turn.
      if (await isAwaitedByParent(temporal, workflowId)) return outcomeOf(database, turnId);
      const { key, question } = await database.transaction((sql) =>
        acceptRetry(sql, { turnId, idempotencyKey: `reset/${runId}` }, policy),
      );
      await signalQuestion(temporal, key, question);
      for await (const _ of wakeups.changes(question.turnId, cancellationSignal())) {
        const outcome = await outcomeOf(database, question.turnId);
        if (hasEnded(outcome.status)) return outcome;
      }
      throw cancellationSignal().reason;
    },
  };
}

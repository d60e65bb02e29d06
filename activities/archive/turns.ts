import type { Turn } from "../../lib/contract/turn.js";
import { hasEnded } from "../../lib/contract/turn-status.js";
import type { ConversationSnapshot } from "../../lib/conversation/messages.js";
import { loadSnapshot } from "../../lib/store/conversations.js";
import { type Ending, endTurn, type Outcome, outcomeOf } from "../../lib/store/turns/end.js";
import { reportStatus, turnFacts } from "../../lib/store/turns/progress.js";
import type { Dependencies } from "../dependencies.js";
import { quickly, quickWrite } from "../steps/quick.js";

export type { Ending, Outcome };

/** The settings that steer a turn's workflow. They pass through its history, so a replay sees the same. */
export interface TurnRules {
  askedBy: Turn["askedBy"];
  maxRounds: number;
  searchesWeb: boolean;
  speaks: boolean;
}

export interface LifecycleActivities {
  loadConversation(key: string): Promise<ConversationSnapshot | null>;
  /** Null if the turn has already ended. */
  openTurn(turnId: string): Promise<TurnRules | null>;
  /** The first ending stands, and is the one returned. With null, it only reads it. */
  endTurn(turnId: string, ending: Ending | null): Promise<Outcome>;
}

export function lifecycleActivities(dependencies: Dependencies): LifecycleActivities {
  const { database, policy, meter, search, speech } = dependencies;
  return {
    loadConversation: (key) => quickly(() => loadSnapshot(database, key)),

    async openTurn(turnId) {
      const turn = await quickly(() => turnFacts(database, turnId));
      if (!turn || hasEnded(turn.status)) return null;
      const { askedBy, options, status } = turn;
      if (status === "queued") {
        const message = askedBy === "voice" ? "Listening to the question" : "Reading the question";
        await quickWrite(dependencies, turnId, (sql) =>
          reportStatus(sql, turnId, { status: "researching", message }),
        );
      }
      const searchesWeb = search !== null && options.scope !== "documents";
      return { askedBy, maxRounds: policy.maxRounds, searchesWeb, speaks: speech !== null };
    },

    endTurn: (turnId, ending) =>
      quickly(async () => {
        const seconds = ending && (await database.transaction((sql) => endTurn(sql, turnId, ending)));
        const outcome = await outcomeOf(database, turnId);
        if (seconds !== null) meter.turnEnded(outcome.status, seconds, outcome.score);
        return outcome;
      }),
  };
}
